// The default suite: every operation on every backend, beside the rivals. `--ratios` is a part of it.
import { getCurve } from 'binary-curves';
import type { Case } from '../case.ts';
import { channelCases } from '../cases/channel.ts';
import { baselineCases } from '../cases/ours.ts';
import type { Baseline } from '../node/baseline.ts';
import { nodeCases } from '../node/cases.ts';
import { CHANNEL_RIVALS } from '../node/channel-rivals.ts';
import { compatCases } from '../node/compat.ts';
import { comparisons, comparisonTable } from '../report/comparison.ts';
import { ratiosOf, ratioTable } from '../report/ratios.ts';
import { rowsOf } from '../report/report.ts';
import { LEGEND, notesOf, operationTables } from '../report/tables.ts';
import {
  type Findings,
  type Options,
  type Runs,
  runEverywhere,
  runNotes,
  type Suite,
} from './suite.ts';

function casesOf(baseline: Baseline, curves: readonly string[]): Case[] {
  return [
    ...baselineCases(baseline, curves, ['native', 'wasm']),
    ...baselineCases({ ...baseline, getCurve: baseline.getPortableCurve }, curves, ['wasm']),
  ];
}

export function runSpeed(suite: 'speed' | 'ratios', options: Options): Promise<Runs> {
  const { curves, baseline } = options;
  const cases = [
    ...nodeCases(curves),
    ...curves.flatMap((name) => channelCases(getCurve(name))),
    ...CHANNEL_RIVALS,
    ...curves.flatMap(compatCases),
    ...(baseline ? casesOf(baseline, curves) : []),
  ];
  return runEverywhere(suite, cases, options);
}

function findings(runs: Runs, hasEveryCase: boolean): Findings {
  const rows = rowsOf(runs);
  return {
    data: { ...runs, ratios: ratiosOf(rows), comparisons: comparisons(rows) },
    tables: [
      ...(hasEveryCase ? operationTables(rows) : []),
      ratioTable(rows),
      comparisonTable(rows),
    ],
    notes: [...(hasEveryCase ? [LEGEND] : []), ...notesOf(rows), ...runNotes(runs)],
  };
}

export const speed: Suite = async (options) => findings(await runSpeed('speed', options), true);
export const ratios: Suite = async (options) => findings(await runSpeed('ratios', options), false);
