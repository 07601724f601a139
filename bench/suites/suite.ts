// What `npm run bench` needs of each of its suites.
import { type Case, caseName } from '../case.ts';
import type { Job } from '../job.ts';
import type { Baseline } from '../node/baseline.ts';
import { progressLine, UsageError } from '../node/command.ts';
import { type EngineName, runInEngine } from '../node/engines.ts';
import { nodeEnvironment } from '../node/environment.ts';
import { chosenCases } from '../report/ratios.ts';
import { caveats, describe, type Place, type Run } from '../report/report.ts';
import { type Measurement, measure } from '../runner.ts';
import type { Table } from '../table.ts';

export interface Options {
  readonly curves: readonly string[];
  readonly filter?: string | undefined;
  /** Each suite has its own default. */
  readonly seconds?: number | undefined;
  readonly browser?: boolean | undefined;
  readonly firefox?: boolean | undefined;
  readonly bun?: boolean | undefined;
  readonly baseline?: Baseline | undefined;
}

export interface Findings {
  /** What `--json` prints. */
  readonly data: object;
  readonly tables: readonly Table[];
  /** Where it ran, how cases differ, and what was skipped. */
  readonly notes: readonly string[];
  /** Only the leakage test can fail. */
  readonly hasFailed?: boolean;
}

export type Suite = (options: Options) => Promise<Findings>;
export type Runs = Partial<Record<Place, Run>>;

const SECONDS_PER_CASE = 0.2;
const FEWEST_SECONDS = 3;
const ENGINES: readonly EngineName[] = ['browser', 'firefox', 'bun'];

/** Times `cases` in Node, and the same suite in each other engine that `options` name. */
export async function runEverywhere(
  suite: Job['suite'],
  cases: readonly Case[],
  options: Options,
): Promise<Runs> {
  const { curves, filter } = options;
  const chosen = chosenCases({ suite, filter }, 'node', cases);
  if (chosen.length === 0) {
    const example = cases[0] ? ` Names look like ${caseName(cases[0])}.` : '';
    throw new UsageError(`No case matches the filter.${example}`);
  }
  const seconds = options.seconds ?? Math.max(FEWEST_SECONDS, SECONDS_PER_CASE * chosen.length);
  // First, so that a missing engine is found out before the long wait. They have half the cases.
  const job = { suite, curves, filter, seconds: seconds / 2 };
  const others: Runs = {};
  for (const name of ENGINES.filter((name) => options[name])) {
    others[name] = await runInEngine<Measurement>(name, job, options.baseline);
  }
  const measured = await measure(chosen, { seconds, onProgress: progressLine('Node') });
  return { node: { ...nodeEnvironment(), ...measured }, ...others };
}

export function runNotes(runs: Runs): string[] {
  return Object.values(runs).map((run) => [`${describe(run)}.`, ...caveats(run)].join(' '));
}
