// Where a shared secret's time goes, and how far it is from what the multiplier alone would take.
import { getCurve } from 'binary-curves';
import { ourCases } from '../cases/ours.ts';
import { curveLabel } from '../curves.ts';
import { matching } from '../job.ts';
import { countMultiplies, MULTIPLIERS, STAGES, stageCases } from '../native/stages.ts';
import { findRow, rowsOf } from '../report/report.ts';
import { figure } from '../table.ts';
import { type Findings, type Options, runEverywhere, runNotes } from './suite.ts';

export async function limits({ curves, filter, seconds = 8 }: Options): Promise<Findings> {
  const wholes = matching(
    curves.flatMap((curve) => ourCases(getCurve(curve), ['native', 'wasm'])),
    filter,
  ).filter(
    ({ operation, implementation }) =>
      operation === 'shared-secret' && implementation in MULTIPLIERS,
  );
  const cases = wholes.flatMap((whole) => [
    whole,
    ...stageCases(whole.curve, whole.implementation),
  ]);
  const runs = await runEverywhere('speed', cases, { curves, seconds });
  const rows = rowsOf(runs);

  const results = await Promise.all(
    wholes.map(async ({ curve, implementation }) => {
      const [total = 0, decode = 0, multiply = 0, invert = 0, each = 0] = [
        'shared-secret',
        ...STAGES,
      ].map((operation) => findRow(rows, { curve, implementation, operation })?.min);
      const count = await countMultiplies(curve, implementation);
      return { curve, implementation, total, decode, multiply, invert, count, each };
    }),
  );

  const table = {
    title: 'Where the time of a shared secret goes, and its distance from the multiplier’s limit',
    columns: [
      ...['curve', 'backend', 'instruction', 'µs', 'check', 'multiply', 'invert', 'rest'],
      ...['count', 'ns each', 'time ÷ limit'],
    ],
    labelColumns: 3,
    rows: results.map(({ curve, implementation, total, decode, multiply, invert, count, each }) => [
      curveLabel(curve),
      implementation,
      MULTIPLIERS[implementation] ?? '',
      figure(total),
      ...[decode, multiply, invert, total - decode - multiply - invert].map(
        (time) => `${((100 * time) / total).toFixed(0)}%`,
      ),
      count.toLocaleString('en'),
      figure(1000 * each),
      figure(total / (count * each)),
    ]),
    notes: [
      'The stages, timed in a build of their own: decompress and check; recode and multiply; invert and encode.',
      'The rest is a difference: the binding and the wipes, plus noise, which can make it negative.',
      'The limit is the instruction’s count in one shared secret, issued at the rate of a loop that does nothing else.',
    ],
  };
  return { data: { ...runs, results }, tables: [table], notes: runNotes(runs) };
}
