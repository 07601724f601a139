// The papers' suite on the page: a tab for each curve or field, native against this browser.
import { CATALOGUE, type MethodEntry } from '../../../../ts/src/algorithms/catalogue.ts';
import { curveLabel } from '../../../curves.ts';
import { OVERSUBSCRIBED } from '../../../papers/cases.ts';
import { FIELDS } from '../../../papers/operations.ts';
import { PRIME_CURVES } from '../../../papers/prime-curves.ts';
import { PAPER, timingTables } from '../../../papers/tables.ts';
import type { Row } from '../../../report/report.ts';
import { notesOf, timingCells } from '../../../report/tables.ts';
import type { Table } from '../../../table.ts';
import { barLabel, grouped, labelled, type Ratio, seriesOf, type View } from './views.ts';

const LANES = ['native', 'browser'] as const;

function ladderRatios(rows: readonly Row[], hasFile: boolean): Ratio[] {
  return LANES.flatMap((series) => {
    const [ours, ladder] = ['default', 'ladder'].map((method) =>
      rows.find((row) => seriesOf(row) === series && row.operation === method),
    );
    if (!ours || !ladder) return [];
    const subject = `The default method, ${barLabel(ours, hasFile && series === 'native')}`;
    return {
      series,
      subject,
      speedup: ladder.min / ours.min,
      other: `the ${curveLabel(ladder.curve)} ladder`,
    };
  });
}

/** Our figures beside the published ones. Each side's ratios stay within that side. */
function publishedTables(rows: readonly Row[], hasFile: boolean, name: string): Table[] {
  const lanes = LANES.map((series) => ({
    name: hasFile && series === 'native' ? 'native (from file)' : series,
    results: rows.filter((row) => seriesOf(row) === series),
  })).filter(({ results }) => results.length > 0);
  return timingTables(lanes, undefined)
    .filter(({ title }) => title.startsWith(name))
    .map((table) => ({ ...table, title: `${PAPER}, ${table.title}` }));
}

/** What a tab holds, and the published table that goes with it. */
function subjectOf(curve: string): { detail: string; published?: string } {
  if (curve === PRIME_CURVES) {
    return { detail: 'Schwabe and Sprenkels’ Curve13318 beside X25519, on the same field code' };
  }
  const [owner] = Object.entries(FIELDS).find(([, field]) => field === curve) ?? [];
  return owner
    ? { detail: `single operations on ${curveLabel(owner)}`, published: 'Table 2' }
    : { detail: 'a point multiplication by each method', published: 'Table 3' };
}

function creditOf({ curve, operation }: Row): string | undefined {
  const equation = /\(\d+\)$/.exec(operation)?.[0];
  if (equation) return `equation ${equation} of ${PAPER}`;
  const methods: readonly MethodEntry[] | undefined = Reflect.get(CATALOGUE, curve);
  const source = methods?.find(({ name }) => name === operation)?.source;
  // Shortens a list of three or more authors, and drops a description.
  return source?.replace(/^([^,]+), [^,]+, [^,]+ and [^,]+/, '$1 et al.').replace(/:.*/, '');
}

function methodName({ operation, note }: Row): string {
  return note?.includes(OVERSUBSCRIBED) ? `${operation} (${OVERSUBSCRIBED})` : operation;
}

export function paperViews(measured: readonly Row[], hasFile: boolean): View[] {
  const rows = labelled(measured, hasFile).filter((row) =>
    LANES.some((name) => name === seriesOf(row)),
  );
  return [...new Set(rows.map(({ curve }) => curve))].map((curve) => {
    const all = rows.filter((row) => row.curve === curve);
    const methods = [...new Set(all.map(({ operation }) => operation))];
    const shown = methods.flatMap((method) => all.filter(({ operation }) => operation === method));
    const title = curveLabel(curve);
    const { detail, published } = subjectOf(curve);
    const table = {
      title,
      columns: ['method', 'implementation', 'runtime', 'min µs', 'median µs', 'spread'],
      labelColumns: 3,
      rows: shown.map((row) => [
        methodName(row),
        row.implementation,
        row.runtime,
        ...timingCells(row),
      ]),
      notes: notesOf(shown),
    };
    return {
      title,
      detail,
      axis: 'time',
      groups: grouped(shown, methodName, hasFile).map((group) => ({
        ...group,
        credit: creditOf(shown.find((row) => methodName(row) === group.title) as Row),
      })),
      ratios: ladderRatios(shown, hasFile),
      tables: [table, ...(published ? publishedTables(rows, hasFile, published) : [])],
    };
  });
}
