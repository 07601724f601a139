// This checkout beside another commit: every case that both ran.
import { curveLabel } from '../curves.ts';
import { figure, type Table } from '../table.ts';
import { findRow, type Row } from './report.ts';

export interface Comparison {
  readonly now: Row;
  readonly before: Row;
  /** How many times as fast as before. */
  readonly speedup: number;
}

export function comparisons(rows: readonly Row[]): Comparison[] {
  return rows.flatMap((before) => {
    const { side, curve, operation, implementation, commit } = before;
    const now = commit && findRow(rows, { side, curve, operation, implementation });
    return now ? { now, before, speedup: before.min / now.min } : [];
  });
}

export function comparisonTable(rows: readonly Row[]): Table {
  const compared = comparisons(rows);
  return {
    title: `Against ${compared[0]?.before.commit} (ratios of minima; × is how many times as fast)`,
    columns: ['curve', 'implementation', 'runtime', 'operation', 'µs', 'µs before', '×'],
    labelColumns: 4,
    rows: compared.map(({ now, before, speedup }) => [
      curveLabel(now.curve),
      now.implementation,
      now.runtime,
      now.operation,
      ...[now.min, before.min, speedup].map(figure),
    ]),
  };
}
