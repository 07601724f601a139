// Draws the benchmark section from its state.
import { byId, element, keepingFocus, type Notice, notify, setText, setValue } from '../dom.ts';
import { whenChanged } from '../store.ts';
import { type Choice, ONE_CURVE, preview, SEVERAL_CURVES } from './choices.ts';
import { drawResults } from './results.ts';
import type { Activity, BenchmarkState, Figures } from './state.ts';

const drawNewResults = whenChanged(drawResults);

export function fillMenu(): void {
  const option = ({ label }: Choice) => element('option', {}, label);
  byId('suite').replaceChildren(
    ...SEVERAL_CURVES.map(option),
    element('optgroup', { label: 'One curve' }, ...ONE_CURVE.map(option)),
  );
}

function statusOf(activity: Activity): string {
  if (activity.phase === 'running') return activity.step;
  return { idle: '', failed: '', done: 'Done', stopped: 'Stopped' }[activity.phase];
}

function drawControls({ choice, activity }: BenchmarkState): void {
  const isRunning = activity.phase === 'running';
  const menu = byId<HTMLSelectElement>('suite');
  setValue(menu, choice.label);
  menu.disabled = isRunning;
  byId<HTMLButtonElement>('load').disabled = isRunning;
  setText(byId('run'), isRunning ? 'Stop' : 'Run benchmark');
  byId('run').classList.toggle('primary', !isRunning);

  const progress = byId<HTMLProgressElement>('progress');
  progress.hidden = !isRunning;
  progress.value = isRunning ? activity.fraction : 0;
  setText(byId('status'), statusOf(activity));
  setText(byId('preview'), preview(choice));
  notify(
    byId('bench-notice'),
    activity.phase === 'failed' ? { tone: 'bad', ...activity } : undefined,
  );
}

function noticeOf({ runs, missing, isOld }: Figures, isRunning: boolean): Notice | undefined {
  const lack =
    missing.length > 0 ? `The run ended before it had timed ${missing.join(' and ')}.` : '';
  if (isOld) {
    const time = new Date(runs.browser?.date ?? '').toLocaleTimeString();
    const detail = `They are from an earlier run, at ${time}. ${lack}`;
    return { tone: isRunning ? 'plain' : 'warning', title: 'These figures are old.', detail };
  }
  if (isRunning || !lack) return undefined;
  return { tone: 'warning', title: 'These figures are incomplete.', detail: lack };
}

export function draw(state: BenchmarkState): void {
  const { choice, activity, measured, files, tab } = state;
  const figures = measured.get(choice);
  drawControls(state);
  notify(byId('run-notice'), figures && noticeOf(figures, activity.phase === 'running'));
  keepingFocus(() => drawNewResults(choice.job, figures?.runs, files, tab));
}
