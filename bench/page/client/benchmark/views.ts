// What one tab shows: bars, ratios in words, and tables.
import type { Row } from '../../../report/report.ts';
import type { Table } from '../../../table.ts';

/** In the order of the chart. */
export const SERIES = ['native', 'node', 'browser', 'rival'] as const;
export type Series = (typeof SERIES)[number];

export interface Bar {
  readonly label: string;
  readonly series: Series;
  readonly microseconds: number;
  readonly isFromFile: boolean;
}

export interface Group {
  readonly title: string;
  /** Whose method it is. */
  readonly credit?: string | undefined;
  readonly bars: readonly Bar[];
}

export interface Ratio {
  readonly series: Series;
  readonly subject: string;
  /** The other's time over ours, so below 1 where ours is slower. */
  readonly speedup: number;
  readonly other: string;
}

export interface View {
  readonly title: string;
  readonly detail: string;
  /** Times suit figures among which one is so brief that its rate would flatten the rest. */
  readonly axis: 'rate' | 'time';
  readonly groups: readonly Group[];
  readonly ratios: readonly Ratio[];
  /** What the ratios leave out. */
  readonly ratioNote?: string;
  readonly tables: readonly Table[];
}

export const NATIVE_RIVALS = ['node:crypto', 'sodium-native', 'crrl'];

export function seriesOf({ kind, side }: Row): Series {
  if (kind === 'rival') return 'rival';
  if (kind !== 'wasm') return 'native';
  return side === 'node' ? 'node' : 'browser';
}

export function barLabel(row: Row, isFromFile: boolean): string {
  const place = row.side === 'node' ? 'Node' : 'this browser';
  const label = {
    native: 'native',
    node: 'wasm in Node',
    browser: 'wasm in this browser',
    rival: NATIVE_RIVALS.includes(row.implementation)
      ? row.implementation.replace('crrl', 'crrl in Rust, on a sparser curve')
      : `${row.implementation} in ${place}`,
  }[seriesOf(row)];
  return isFromFile ? `${label} (from file)` : label;
}

export function grouped(
  rows: readonly Row[],
  titleOf: (row: Row) => string,
  hasFile: boolean,
): Group[] {
  const barOf = (row: Row): Bar => {
    const isFromFile = hasFile && row.side === 'node';
    const label = barLabel(row, isFromFile);
    return { label, series: seriesOf(row), microseconds: row.min, isFromFile };
  };
  return [...new Set(rows.map(titleOf))].map((title) => ({
    title,
    bars: rows.filter((row) => titleOf(row) === title).map(barOf),
  }));
}

export function labelled(rows: readonly Row[], hasFile: boolean): Row[] {
  return rows.map((row) =>
    hasFile && row.side === 'node' ? { ...row, runtime: `${row.runtime} (from file)` } : row,
  );
}
