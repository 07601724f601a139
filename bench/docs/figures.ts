// The measured tables of the docs, from a run's rows.
import { OPERATIONS } from '../cases/schemes.ts';
import { curveLabel, OTHER_CURVES } from '../curves.ts';
import { findRow, type Query, type Row } from '../report/report.ts';
import { type Outcome, operationLabel, outcomes } from '../report/targets.ts';
import { figure, roundRatio, type Table } from '../table.ts';

/** Markdown, by the name of its region. */
export type Regions = Record<string, string>;

function subjectOf({ curve, implementation, side }: Row): Query {
  return { curve, implementation, side };
}

export function timesTable(rows: readonly Row[]): Table {
  const operations = Object.entries(OPERATIONS).filter(([name]) => name !== 'validate');
  const subjects = rows.filter((row) => !row.commit && row === findRow(rows, subjectOf(row)));
  const curves = [...new Set(subjects.map(({ curve }) => curve))];
  return {
    title: 'Times',
    columns: [
      'curve',
      'implementation',
      'runtime',
      ...operations.map(([, { title }]) => title.toLowerCase()),
    ],
    labelColumns: 3,
    rows: curves
      .flatMap((name) => subjects.filter(({ curve }) => curve === name))
      .map((subject) => [
        curveLabel(subject.curve),
        subject.implementation,
        subject.runtime,
        ...operations.map(([operation]) => {
          const row = findRow(rows, { ...subjectOf(subject), operation });
          return row ? figure(row.min) : '';
        }),
      ]),
  };
}

export function curvesTable(rows: readonly Row[]): Table {
  const cells = ({ ours, value, goal, verdict }: Outcome): string[] => [
    figure(ours.min),
    `${figure(value)}×`,
    `${goal}×, ${verdict}`,
  ];
  return {
    title: 'The other curves',
    columns: [
      'curve',
      'node:crypto µs',
      'native µs',
      'ratio',
      'target',
      'wasm µs',
      'ratio',
      'target',
    ],
    labelColumns: 1,
    rows: OTHER_CURVES.map((curve) => {
      const [native, wasm] = outcomes(rows).filter(({ ours }) => ours.curve === curve);
      if (!native || !wasm) throw new Error(`${curve} needs the addon, wasm and node:crypto.`);
      return [curveLabel(curve), figure(native.rival.min), ...cells(native), ...cells(wasm)];
    }),
  };
}

/** The README's: the key exchange against what a user would otherwise call. */
export function headlineTable(rows: readonly Row[]): Table {
  const isShown = ({ ours, rival }: Outcome): boolean =>
    ['shared-secret', 'handshake', 'batch'].includes(ours.operation) &&
    (ours.side === 'node'
      ? ['node:crypto', 'libsodium'].includes(rival.implementation)
      : rival.implementation === 'WebCrypto');
  return {
    title: 'Speed',
    columns: ['Ours', 'Operation', 'Times as fast as', 'Rival'],
    labelColumns: 2,
    rows: outcomes(rows)
      .filter(isShown)
      .map(({ ours, rival, value }) => [
        `${curveLabel(ours.curve)}, ${ours.kind === 'native' ? 'addon' : `wasm in ${ours.runtime}`}`,
        operationLabel(ours.operation),
        roundRatio(value),
        `${rival.implementation} ${curveLabel(rival.curve)}`,
      ]),
  };
}

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->`. */
export function fillRegions(page: string, regions: Regions): string {
  return Object.entries(regions).reduce((text, [name, markdown]) => {
    const region = new RegExp(`<!-- ${name} -->.*?<!-- /${name} -->`, 's');
    if (!region.test(text)) throw new Error(`The page has no region “${name}”.`);
    return text.replace(region, () => `<!-- ${name} -->\n\n${markdown}\n\n<!-- /${name} -->`);
  }, page);
}
