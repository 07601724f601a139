// The benchmark's controls. Each changes the state, from which ./view.ts draws the section.
import { byId, explain } from '../dom.ts';
import { Store } from '../store.ts';
import { CHOICES, USUAL } from './choices.ts';
import { download, readSavedRun } from './saved.ts';
import type { BenchmarkState, Figures } from './state.ts';
import { runSteps } from './steps.ts';
import { draw, fillMenu } from './view.ts';

const store = new Store<BenchmarkState>(
  { choice: USUAL, activity: { phase: 'idle' }, measured: new Map(), files: [], tab: '' },
  draw,
);

/** The last figures stay, marked as old, until the new ones are as complete. */
async function run(): Promise<void> {
  const { choice, measured } = store.state;
  const old = measured.get(choice);
  const controller = new AbortController();
  const update = (change: Partial<BenchmarkState>): void => {
    if (!controller.signal.aborted) store.update(change);
  };
  const show = (figures: Figures): void =>
    update({ measured: new Map(measured).set(choice, figures) });
  const onStep = (step: string, fraction: number): void =>
    update({ activity: { phase: 'running', step, fraction, controller } });

  onStep('Starting…', 0);
  if (old) show({ ...old, isOld: true });
  try {
    for await (const figures of runSteps(choice.job, onStep, controller.signal)) {
      if (!old || figures.missing.length <= old.missing.length) show(figures);
    }
    update({ activity: { phase: 'done' } });
  } catch (error) {
    const title = 'The benchmark did not finish.';
    update({ activity: { phase: 'failed', title, detail: explain(error) } });
    // Hangs up, or a server that wakes again would go on timing for nobody.
    controller.abort();
  }
}

function runOrStop({ detail: clicks }: MouseEvent): void {
  const { activity } = store.state;
  // The second half of a double click would undo the first.
  if (clicks > 1) return;
  if (activity.phase !== 'running') return void run();
  activity.controller.abort();
  store.update({ activity: { phase: 'stopped' } });
}

async function load(picked: File): Promise<void> {
  const change = await readSavedRun(picked, store.state.choice).then(
    (file): Partial<BenchmarkState> => ({
      files: [file, ...store.state.files],
      activity: { phase: 'idle' },
    }),
    (error): Partial<BenchmarkState> => ({
      activity: { phase: 'failed', title: 'That file cannot be used:', detail: explain(error) },
    }),
  );
  if (store.state.activity.phase !== 'running') store.update(change);
}

export function setUpBenchmark(): void {
  const menu = byId<HTMLSelectElement>('suite');
  const picker = byId<HTMLInputElement>('file');
  fillMenu();
  menu.addEventListener('change', () => {
    const choice = CHOICES.find(({ label }) => label === menu.value) ?? USUAL;
    store.update({ choice, activity: { phase: 'idle' } });
  });
  byId('run').addEventListener('click', runOrStop);
  byId('tabs').addEventListener('change', ({ target }) => {
    store.update({ tab: (target as HTMLInputElement).value });
  });
  byId('download').addEventListener('click', () => {
    const { choice, measured } = store.state;
    download(choice.job, measured.get(choice)?.runs ?? {});
  });
  byId('load').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    if (picker.files?.[0]) load(picker.files[0]);
    picker.value = '';
  });
  store.show();
}
