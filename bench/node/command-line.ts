// The options of `npm run bench`.
import { parseArgs } from 'node:util';
import { ALL_CURVES, DEFAULT_CURVES } from '../curves.ts';
import type { Options } from '../suites/suite.ts';
import { openBaseline } from './baseline.ts';
import { UsageError } from './command.ts';

export const HELP = `Usage: npm run bench -- [options]

Times sealing, deriving keys, signatures, shared secrets and batches on every
backend, beside other libraries. Takes about a minute.

  --curve NAMES     Curves, separated by commas, or "all". Default: gls254,k283.
  --filter PATTERN  Only cases whose name, curve/operation/implementation, matches
                    this regular expression; for example shared-secret or wasm|sodium.
  --browser         Adds headless Chromium's figures. CHROMIUM may name the program.
  --firefox         Adds headless Firefox's.
  --bun             Adds Bun's, from BUN or PATH, or installed under build/.
  --against COMMIT  Builds that commit under build/ and times it in turn with this
                    checkout; a built checkout's folder will do.
  --seconds N       Time to spend in Node; for --scaling and --leakage, on each row.
  --json            Prints JSON, which the static page can load. For other programs,
                    use "npm run -s", or npm prints its own lines first.
  --markdown        Prints the tables as Markdown.

Other suites, one at a time:

  --ratios          Only the default backend, each job beside its quickest rival.
                    --filter picks our cases, and their rivals come with them.
  --papers          The papers' methods and tables, beside the published cycles.
  --startup         From import to first shared secret, against libsodium-wrappers.
  --scaling         Batches of 64 to 100,000 pairs, the thread pool and two workers.
  --limits          Where a shared secret's time goes, and the multiplier's limit.
  --leakage         A fixed-against-random timing test. Exits with 1 if it fails.`;

const OTHER_SUITES = ['ratios', 'papers', 'startup', 'scaling', 'limits', 'leakage'] as const;
export type SuiteName = 'speed' | (typeof OTHER_SUITES)[number];

/** The flags that only some suites take. */
const SUITES_TAKING: Record<string, readonly string[]> = {
  browser: ['speed', 'ratios', 'papers', 'startup', 'leakage'],
  firefox: ['speed', 'ratios'],
  bun: ['speed', 'ratios'],
  against: ['speed', 'ratios', 'startup'],
};

const FLAGS = {
  curve: { type: 'string', multiple: true },
  filter: { type: 'string' },
  seconds: { type: 'string' },
  browser: { type: 'boolean' },
  firefox: { type: 'boolean' },
  bun: { type: 'boolean' },
  against: { type: 'string' },
  json: { type: 'boolean' },
  markdown: { type: 'boolean' },
  ratios: { type: 'boolean' },
  papers: { type: 'boolean' },
  startup: { type: 'boolean' },
  scaling: { type: 'boolean' },
  limits: { type: 'boolean' },
  leakage: { type: 'boolean' },
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>['values'];

async function readCurves(lists: readonly string[] | undefined): Promise<readonly string[]> {
  const { getCurve } = await import('binary-curves');
  const names = lists?.flatMap((list) => list.split(',')).map((name) => name.trim());
  if (names?.includes('all')) return ALL_CURVES;
  try {
    return [...new Set(names?.map((name) => getCurve(name).name) ?? DEFAULT_CURVES)];
  } catch (error) {
    throw new UsageError(`--curve: ${(error as Error).message}`);
  }
}

async function readOptions({
  curve,
  filter,
  browser,
  firefox,
  bun,
  ...flags
}: Flags): Promise<Options> {
  const seconds = flags.seconds === undefined ? undefined : Number(flags.seconds);
  if (seconds !== undefined && !(seconds > 0 && Number.isFinite(seconds))) {
    throw new UsageError('--seconds needs a number above 0.');
  }
  try {
    new RegExp(filter ?? '');
  } catch (error) {
    throw new UsageError(`--filter: ${(error as Error).message}`);
  }
  const curves = await readCurves(curve);
  const baseline = flags.against === undefined ? undefined : await openBaseline(flags.against);
  return { curves, filter, seconds, browser, firefox, bun, baseline };
}

function readSuite(flags: Flags): SuiteName {
  const [suite = 'speed', second] = OTHER_SUITES.filter((name) => flags[name]);
  if (second) throw new UsageError(`--${suite} and --${second} cannot run together.`);
  if (flags.papers && flags.curve) throw new UsageError('--papers takes --filter, but no --curve.');
  if (flags.leakage && flags.filter !== undefined) {
    throw new UsageError('--leakage takes --curve, but no --filter.');
  }
  if (flags.json && flags.markdown) throw new UsageError('Choose --json or --markdown.');
  const refused = Object.keys(flags).find((flag) => SUITES_TAKING[flag]?.includes(suite) === false);
  if (refused) throw new UsageError(`--${suite} takes no --${refused}.`);
  return suite;
}

export async function readCommandLine(args: string[]) {
  const flags = parseArgs({ args, options: FLAGS }).values;
  return { flags, suite: readSuite(flags), options: await readOptions(flags) };
}
