// The speed suite on the page: a tab for each operation.
import { OPERATIONS } from '../../../cases/schemes.ts';
import { ALL_CURVES, CRRL_CURVE, curveLabel, DEFAULT_CURVES } from '../../../curves.ts';
import { findRow, type Row, rivalOperation } from '../../../report/report.ts';
import { LEGEND, notesOf, timingTable } from '../../../report/tables.ts';
import { SHOWN } from './choices.ts';
import { FIRST_HANDSHAKE } from './first-handshake.ts';
import { barLabel, grouped, labelled, type Ratio, SERIES, seriesOf, type View } from './views.ts';

/** Their bars are enough: nobody picks @noble/curves for speed, and JavaScript cannot call crrl. */
const WITHOUT_CARDS = ['@noble/curves', 'crrl'];

const ONLY_DEFAULT_CURVES =
  'These cards are for two curves only, GLS-254 and K-283. The chart and the table have them all.';

const TABS = [
  ...SHOWN.map((operation) => ({ operation, ...OPERATIONS[operation] })),
  {
    operation: FIRST_HANDSHAKE,
    title: 'First handshake',
    detail: 'from importing a library in this browser to its first shared secret',
  },
];

/** Each library on that side with its quickest prime curve, the quickest library first. */
function bestRivals(shown: readonly Row[], side: Row['side']): Row[] {
  const rivals = shown
    .filter((row) => row.side === side && !ALL_CURVES.includes(row.curve))
    .filter(({ implementation }) => !WITHOUT_CARDS.includes(implementation))
    .sort((a, b) => a.min - b.min);
  return rivals.filter((row) => row === findRow(rivals, { implementation: row.implementation }));
}

/** Pairs of ours and the other. A file's rows are never set against the browser's. */
function comparisons(curve: string, shown: readonly Row[], hasFile: boolean) {
  const [native, inNode, inBrowser, openssl] = SERIES.map((series) =>
    shown.find((row) => row.curve === curve && seriesOf(row) === series),
  );
  const [nodeRivals, browserRivals] = [bestRivals(shown, 'node'), bestRivals(shown, 'browser')];
  if (curve === 'gls254') {
    return [
      ...nodeRivals.map((rival) => [native, rival]),
      ...browserRivals.map((rival) => [inBrowser, rival]),
    ];
  }
  return [
    [native, openssl ?? nodeRivals[0]],
    [inNode, openssl],
    [inBrowser, native && !hasFile ? native : browserRivals[0]],
  ];
}

function ratiosFor(curve: string, shown: readonly Row[], hasFile: boolean): Ratio[] {
  return comparisons(curve, shown, hasFile).flatMap(([ours, other]) => {
    if (!ours || !other) return [];
    const calls = other.operation === ours.operation ? '' : 'single calls of ';
    const rival = `${calls}${curveLabel(other.curve)} in ${other.implementation}`;
    return {
      series: seriesOf(ours),
      subject: `${curveLabel(curve)}, ${barLabel(ours, hasFile && ours.side === 'node')}`,
      speedup: other.min / ours.min,
      other: other.kind === 'native' ? 'our native code' : rival,
    };
  });
}

export function speedViews(measured: readonly Row[], hasFile: boolean): View[] {
  const rank = (row: Row): number => SERIES.indexOf(seriesOf(row));
  const rows = labelled(measured, hasFile).sort((a, b) => rank(a) - rank(b));
  return TABS.flatMap(({ operation, title, detail }) => {
    const shown = rows.filter(
      (row) => row.operation === (row.kind === 'rival' ? rivalOperation(operation) : operation),
    );
    const ours = shown.filter(({ kind }) => kind !== 'rival');
    if (ours.length === 0) return [];
    const curves = [...new Set(ours.map(({ curve }) => curve))];
    const isCrowded = curves.length > DEFAULT_CURVES.length;
    const table = timingTable(title, shown, rows, { acrossSides: !hasFile });
    return {
      title,
      detail: operation === 'batch' ? `${detail}, beside the rivals’ single calls` : detail,
      axis: operation === FIRST_HANDSHAKE ? 'time' : 'rate',
      groups: grouped(
        shown,
        ({ curve }) => curveLabel(curve === CRRL_CURVE ? 'gls254' : curve),
        hasFile,
      ),
      ratios: (isCrowded ? DEFAULT_CURVES : curves).flatMap((curve) =>
        ratiosFor(curve, shown, hasFile),
      ),
      ratioNote: isCrowded ? ONLY_DEFAULT_CURVES : '',
      tables: [{ ...table, notes: [LEGEND, ...notesOf(shown)] }],
    };
  });
}
