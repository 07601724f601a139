// The default suite: every operation on every backend, beside the rivals and the targets.
import { getCurve } from 'binary-curves';
import type { Case } from '../case.ts';
import { baselineCases } from '../cases/ours.ts';
import { cryptoMbCases } from '../native/crypto-mb.ts';
import type { Baseline } from '../node/baseline.ts';
import { nodeCases } from '../node/cases.ts';
import { cpuHas } from '../node/cpu.ts';
import { comparisons, comparisonTable } from '../report/comparison.ts';
import { AVX512, RELEASE } from '../report/goals.ts';
import { ratiosOf, ratioTable } from '../report/ratios.ts';
import { rowsOf } from '../report/report.ts';
import { LEGEND, notesOf, operationTables } from '../report/tables.ts';
import { outcomes, targetTable } from '../report/targets.ts';
import { type Findings, type Options, type Runs, runEverywhere, runNotes } from './suite.ts';

const MORE_TARGETS = `--browser, --firefox, --bun, --against ${RELEASE}, --startup and --scaling each judge more targets.`;

function casesOf(baseline: Baseline, curves: readonly string[]): Case[] {
  return [
    ...baselineCases(baseline, curves, ['native', 'wasm']),
    ...baselineCases({ ...baseline, getCurve: baseline.getPortableCurve }, curves, ['wasm']),
  ];
}

export function runSpeed(options: Options, suite: 'speed' | 'ratios' = 'speed'): Promise<Runs> {
  const { curves, baseline } = options;
  const cases = [
    ...nodeCases(curves),
    ...(curves.includes('gls254') ? cryptoMbCases() : []),
    ...(baseline ? casesOf(baseline, curves) : []),
  ];
  return runEverywhere(suite, cases, options);
}

/** Undefined where that backend runs. */
export function whyNoAvx512(curves: readonly string[]): string | undefined {
  if (curves.some((curve) => getCurve(curve).backends().includes(AVX512))) return undefined;
  return process.platform === 'linux' && !cpuHas('avx512f')
    ? 'this CPU has no AVX-512'
    : 'this CPU lacks some of its instructions, or the addon was built without it';
}

export async function speed(options: Options): Promise<Findings> {
  const runs = await runSpeed(options);
  const rows = rowsOf(runs);
  const targets = targetTable(rows, whyNoAvx512(options.curves));
  return {
    data: { ...runs, targets: outcomes(rows), comparisons: comparisons(rows) },
    tables: [...operationTables(rows), comparisonTable(rows), ratioTable(rows), targets],
    notes: [LEGEND, MORE_TARGETS, ...notesOf(rows), ...runNotes(runs)],
  };
}

export async function ratios(options: Options): Promise<Findings> {
  const runs = await runSpeed(options, 'ratios');
  const rows = rowsOf(runs);
  return {
    data: { ...runs, ratios: ratiosOf(rows), comparisons: comparisons(rows) },
    tables: [comparisonTable(rows), ratioTable(rows)],
    notes: [...notesOf(rows), ...runNotes(runs)],
  };
}
