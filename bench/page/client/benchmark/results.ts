// Draws figures: a tab for each view, that view's ratios, chart and tables, and where they are from.
import type { Job } from '../../../job.ts';
import { caveats, describe, type Run, wasBusy } from '../../../report/report.ts';
import { roundRatio } from '../../../table.ts';
import { byId, element, type Notice, notify, setText } from '../dom.ts';
import { BarChart } from './chart.ts';
import { fits } from './saved.ts';
import type { Runs, SavedRun } from './state.ts';
import { tableElement } from './table.ts';
import { viewsOf } from './tabs.ts';
import type { Ratio, View } from './views.ts';

/** Ratios nearer to 1 than this are within the noise. */
const TIE = 1.03;

const chart = new BarChart(byId<HTMLCanvasElement>('chart'));

function ratioElement({ series, subject, speedup, other }: Ratio): HTMLElement {
  const times = Math.max(speedup, 1 / speedup);
  const outcome = times < TIE ? 'level' : speedup > 1 ? 'faster' : 'slower';
  const number = `${roundRatio(times)}×`;
  const words = { level: 'with', faster: 'as fast as', slower: 'slower than' }[outcome];
  return element(
    'li',
    { className: `ratio ${outcome}` },
    element('span', { className: `key ${series}` }, subject),
    ' ',
    element('strong', { className: 'times' }, outcome === 'level' ? 'Level' : number),
    ' ',
    element('span', {}, `${words} ${other}`),
  );
}

function tabElement({ title }: View, checked: boolean): HTMLElement {
  const id = `tab-${title.replace(/\W+/g, '-')}`;
  const input = element('input', { type: 'radio', name: 'view', id, value: title, checked });
  return element('label', {}, input, element('span', {}, title));
}

function drawView(view: View): void {
  const { title, detail, ratios, ratioNote = '', tables } = view;
  byId('view-title').replaceChildren(element('strong', {}, title), `: ${detail}`);
  byId('ratios').replaceChildren(...ratios.map(ratioElement));
  setText(byId('ratio-note'), ratioNote);
  chart.draw(view);
  byId('tables').replaceChildren(
    ...tables.flatMap((table, i) => [
      i > 0 ? element('h3', {}, table.title) : '',
      tableElement(table, `table-${i}`),
    ]),
  );
  const notes = tables.flatMap((table) => table.notes ?? []);
  byId('notes').replaceChildren(...notes.map((note) => element('li', {}, note)));
}

function fileNotice({ name, run }: SavedRun, displaced: SavedRun | undefined): Notice {
  const source = `They come from ${name}: ${run.runtime} on ${run.machine}, ${run.date.slice(0, 10)}.`;
  const detail = displaced ? `${source} It replaces the earlier file, ${displaced.name}.` : source;
  return { tone: 'plain', title: 'The hollow bars were not measured here.', detail };
}

function drawSources(runs: Runs, file: SavedRun | undefined): void {
  const sources = [
    { title: 'Server', run: runs.node, figures: 'the server’s figures' },
    { title: 'File', run: file?.run, figures: 'the file’s figures' },
    { title: 'This browser', run: runs.browser, figures: 'this browser’s figures' },
  ].filter((source): source is typeof source & { run: Run } => source.run !== undefined);
  byId('sources').replaceChildren(
    ...sources.map(({ title, run }) => {
      const text = [`${describe(run)}.`, ...caveats(run)].join(' ');
      return element('li', {}, element('strong', {}, `${title}:`), ` ${text}`);
    }),
  );
  const rough = sources.filter(({ run }) => wasBusy(run)).map(({ figures }) => figures);
  const detail = `Take ${rough.join(' and ')} as rough, and the ratios with them.`;
  const warning: Notice = { tone: 'warning', title: 'The machine was busy.', detail };
  notify(byId('busy-notice'), rough.length > 0 ? warning : undefined);
}

export function drawResults(
  job: Job,
  runs: Runs | undefined,
  files: readonly SavedRun[],
  tab: string,
): void {
  const [file, displaced] = files.filter((saved) => fits(saved, job));
  const views = viewsOf(job, { ...runs, ...(file && { node: file.run }) }, file !== undefined);
  const current = views.find(({ title }) => title === tab) ?? views[0];
  byId('placeholder').hidden = current !== undefined;
  byId('results').hidden = current === undefined;
  byId('download').hidden = runs === undefined;
  byId('tabs').replaceChildren(...views.map((view) => tabElement(view, view === current)));
  notify(byId('file-notice'), file && fileNotice(file, displaced));
  drawSources(runs ?? {}, file);
  if (current) drawView(current);
}
