// What the menu offers to measure.
import { ALL_CURVES, curveLabel, DEFAULT_CURVES } from '../../../curves.ts';
import type { Job } from '../../../job.ts';

export interface Choice {
  readonly label: string;
  readonly job: Job;
  /** What one side takes on a desktop beyond the job's seconds, to load and check its cases. */
  readonly setUpSeconds: number;
}

/** The operations that have a tab, in the order of the tabs. */
export const SHOWN = [
  'shared-secret',
  'keygen',
  'handshake',
  'batch',
  'derive-key',
  'seal',
  'open',
  'sign',
  'verify',
  'seal-1mib',
  'open-1mib',
  'sign-1mib',
  'verify-1mib',
] as const;

function speed(label: string, curves: readonly string[], seconds: number): Choice {
  const job: Job = { suite: 'speed', curves, seconds, filter: `/(${SHOWN.join('|')})/` };
  return { label, job, setUpSeconds: 2 + 0.8 * curves.length };
}

export const USUAL = speed('GLS-254 and K-283', DEFAULT_CURVES, 6);

export const SEVERAL_CURVES: readonly Choice[] = [
  USUAL,
  speed('GLS-254 and K-283, long run', DEFAULT_CURVES, 20),
  speed('All 15 curves', ALL_CURVES, 20),
  {
    label: 'The papers’ methods',
    job: { suite: 'papers', curves: DEFAULT_CURVES, seconds: 5 },
    setUpSeconds: 3,
  },
];

export const ONE_CURVE = ALL_CURVES.map((curve) => speed(curveLabel(curve), [curve], 3));

export const CHOICES = [...SEVERAL_CURVES, ...ONE_CURVE];

export function preview({ job, setUpSeconds }: Choice): string {
  const seconds = (HAS_SERVER ? 2 : 1) * (job.seconds + setUpSeconds);
  const duration = seconds > 55 ? 'a minute' : `${5 * Math.round(seconds / 5)} seconds`;
  const subject =
    job.suite === 'papers'
      ? 'the published methods of point multiplication, beside their published cycles'
      : 'key exchange, encryption, signatures and a first handshake beside other libraries';
  return `Times ${subject}. It takes about ${duration}.`;
}
