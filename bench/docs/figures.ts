// The measured tables of the docs, from a run's rows.
import { OPERATIONS, type Operation } from '../cases/schemes.ts';
import { curveLabel } from '../curves.ts';
import { type Ratio, ratiosOf } from '../report/ratios.ts';
import { findRow, type Row } from '../report/report.ts';
import { figure, type Grid, roundRatio } from '../table.ts';

/** Markdown, by the name of its region. */
export type Regions = Record<string, string>;

const README_JOBS: readonly string[] = [
  'seal',
  'open',
  'derive-key',
  'sign',
  'verify',
  'shared-secret',
];

function jobLabel({ curve, operation, kind }: Row): string {
  const { title } = OPERATIONS[operation as Operation];
  if (kind === 'core') return `${title}, C alone`;
  return curve === 'gls254' ? title : `${title}, ${curveLabel(curve)}`;
}

/** A line for each job, with two cells for Node and two for Chromium. */
function bySide(ratios: readonly Ratio[], cellsOf: (ratio: Ratio) => string[]): string[][] {
  const order = Object.keys(OPERATIONS);
  const rank = ({ ours }: Ratio): number =>
    order.indexOf(ours.operation) + (ours.curve === 'gls254' ? 0 : order.length);
  const labels = ratios.toSorted((a, b) => rank(a) - rank(b)).map(({ ours }) => jobLabel(ours));
  return [...new Set(labels)].map((label) => [
    label,
    ...['node', 'browser'].flatMap((side) => {
      const ratio = ratios.find(({ ours }) => ours.side === side && jobLabel(ours) === label);
      return ratio ? cellsOf(ratio) : ['', ''];
    }),
  ]);
}

export function jobsGrid(rows: readonly Row[]): Grid {
  return {
    columns: ['Job', 'Addon µs', 'Ratio', 'Chromium µs', 'Ratio'],
    rows: bySide(ratiosOf(rows), ({ ours, speedup }) => [figure(ours.min), roundRatio(speedup)]),
  };
}

/** The README's. A sect curve is there for its shared secret alone. */
export function headlineGrid(rows: readonly Row[]): Grid {
  const isShown = ({ ours: { curve, operation, kind } }: Ratio): boolean =>
    kind !== 'core' &&
    (curve === 'gls254' ? README_JOBS.includes(operation) : operation === 'shared-secret');
  return {
    columns: ['Job', 'Addon in Node', 'As fast as', 'Wasm in Chromium', 'As fast as'],
    rows: bySide(ratiosOf(rows).filter(isShown), ({ rival, speedup }) => [
      `${roundRatio(speedup)}×`,
      `${rival.implementation} ${curveLabel(rival.curve)}`,
    ]),
  };
}

/** Shared secrets on the backends and in the engines that the jobs' table leaves out. */
export function backendsGrid(rows: readonly Row[]): Grid {
  const [, ...others] = rows.filter(({ kind }) => kind === 'native' || kind === 'wasm');
  return {
    columns: ['Backend', 'Runtime', 'µs'],
    rows: others.map(({ implementation, runtime, min }) => [implementation, runtime, figure(min)]),
  };
}

export function curvesGrid(rows: readonly Row[]): Grid {
  return {
    columns: ['Curve', 'Addon µs', 'Ratio', 'Wasm µs'],
    rows: ratiosOf(rows).map(({ ours: { curve, min }, speedup }) => [
      curveLabel(curve),
      figure(min),
      roundRatio(speedup),
      figure(findRow(rows, { curve, kind: 'wasm' })?.min ?? Number.NaN),
    ]),
  };
}

/** The named columns of the table that has them all. */
export function excerpt(tables: readonly Grid[], ...columns: string[]): Grid {
  const table = tables.find((table) => columns.every((name) => table.columns.includes(name)));
  if (!table) throw new Error(`No table has the columns ${columns.join(', ')}.`);
  const rows = table.rows.map((row) =>
    columns.map((name) => row[table.columns.indexOf(name)] ?? ''),
  );
  return { columns, rows };
}

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->`. */
export function fillRegions(page: string, regions: Regions): string {
  return Object.entries(regions).reduce((text, [name, markdown]) => {
    const region = new RegExp(`<!-- ${name} -->.*?<!-- /${name} -->`, 's');
    if (!region.test(text)) throw new Error(`The page has no region “${name}”.`);
    return text.replace(region, () => `<!-- ${name} -->\n\n${markdown}\n\n<!-- /${name} -->`);
  }, page);
}
