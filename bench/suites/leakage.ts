// The fixed-against-random timing test, in Node and if asked in Chromium.
import { getCurve } from 'binary-curves';
import { type Leakage, leakagePassed, leakageTable, measureLeakage } from '../leakage/index.ts';
import { progressLine } from '../node/command.ts';
import { runInEngine } from '../node/engines.ts';
import { nodeEnvironment } from '../node/environment.ts';
import { describe } from '../report/report.ts';
import type { Findings, Options } from './suite.ts';

export async function leakage({ curves, seconds = 1, ...options }: Options): Promise<Findings> {
  const job = { suite: 'leakage', curves, seconds } as const;
  const browser = options.browser ? await runInEngine<Leakage>('browser', job) : undefined;
  const measured = await measureLeakage(
    curves.map((name) => getCurve(name)),
    { seconds, onProgress: progressLine('Node') },
  );
  const node = { ...nodeEnvironment(), ...measured };
  const runs = browser ? [node, browser] : [node];
  return {
    data: { node, browser },
    tables: runs.map(({ runtime, results }) => {
      const table = leakageTable(results);
      return { ...table, title: `${table.title}, in ${runtime}` };
    }),
    notes: runs.map((run) => `${describe(run)}.`),
    hasFailed: !runs.every((run) => leakagePassed(run.results)),
  };
}
