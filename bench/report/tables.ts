// The tables of the speed suite: one for each operation.
import { OPERATIONS } from '../cases/schemes.ts';
import { CRRL_CURVE, curveLabel } from '../curves.ts';
import { figure, type Table } from '../table.ts';
import { findRow, type Query, type Row, rivalOperation } from './report.ts';

export const LEGEND =
  'Spread is the interquartile range over the median. “×” is how many times as fast, by minima: X25519, ' +
  'Ed25519 and P-256 are the runtime’s own (node:crypto, or a browser’s WebCrypto), sodium is libsodium as ' +
  'wasm, noble is X25519, and OpenSSL is node:crypto on the same curve. “÷ native” is wasm’s time over the addon’s.';

function builtIn(curve: string): (row: Row) => Query {
  return ({ side }) => ({
    side,
    curve,
    implementation: side === 'node' ? 'node:crypto' : 'WebCrypto',
  });
}

/** Whose time each column divides by the row's own. */
const RATIOS: Record<string, (row: Row) => Query | undefined> = {
  '× X25519': builtIn('x25519'),
  '× Ed25519': builtIn('ed25519'),
  '× P-256': builtIn('p256'),
  '× sodium-native': ({ side }) => ({ side, implementation: 'sodium-native' }),
  '× sodium': ({ side }) => ({ side, implementation: 'libsodium' }),
  '× noble': ({ side }) => ({ side, curve: 'x25519', implementation: '@noble/curves' }),
  '× crrl': ({ curve, kind }) =>
    curve === 'gls254' && kind !== 'wasm' ? { curve: CRRL_CURVE } : undefined,
  '× OpenSSL': ({ curve }) => ({ curve, implementation: 'node:crypto' }),
};

export function timingCells({ min, median, spread }: Row): string[] {
  return [figure(min), figure(median), `${(100 * spread).toFixed(0)}%`];
}

function ratioCells(rows: readonly Row[], row: Row): string[] {
  if (row.kind === 'rival') return [];
  const speedups = Object.values(RATIOS).map((queryFor) => {
    const query = queryFor(row);
    const rival = query && findRow(rows, { operation: rivalOperation(row.operation), ...query });
    return rival ? figure(rival.min / row.min) : '';
  });
  const native = findRow(rows, { curve: row.curve, operation: row.operation, kind: 'native' });
  return [...speedups, row.kind === 'wasm' && native ? figure(row.min / native.min) : ''];
}

function withoutEmptyColumns(table: Table): Table {
  const isUsed = (_: string, i: number): boolean => table.rows.some((row) => row[i]);
  const rows = table.rows.map((row) => table.columns.map((_, i) => row[i] ?? '').filter(isUsed));
  return { ...table, columns: table.columns.filter(isUsed), rows };
}

/** Brings each curve's rows together. */
function inReadingOrder(rows: readonly Row[]): Row[] {
  const curves = [...new Set(rows.map(({ curve }) => curve))];
  return curves.flatMap((curve) => rows.filter((row) => row.curve === curve));
}

/** `acrossSides` allows ratios between Node's rows and the browser's: only for one machine. */
export function timingTable(
  title: string,
  shown: readonly Row[],
  all: readonly Row[],
  { acrossSides = true } = {},
): Table {
  return withoutEmptyColumns({
    title,
    columns: [
      ...['curve', 'implementation', 'runtime', 'min µs', 'median µs', 'spread'],
      ...Object.keys(RATIOS),
      '÷ native',
    ],
    labelColumns: 3,
    rows: inReadingOrder(shown).map((row) => [
      curveLabel(row.curve),
      row.implementation,
      row.runtime,
      ...timingCells(row),
      ...ratioCells(acrossSides ? all : all.filter(({ side }) => side === row.side), row),
    ]),
  });
}

export function operationTables(rows: readonly Row[]): Table[] {
  return Object.entries(OPERATIONS).map(([operation, { title, detail }]) =>
    timingTable(
      `${title}: ${detail}`,
      rows.filter((row) => row.operation === operation && !row.commit),
      rows,
    ),
  );
}

export function notesOf(rows: readonly Row[]): string[] {
  return [...new Set(rows.flatMap(({ note }) => note ?? []))];
}
