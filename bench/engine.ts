// The speed suite in an engine other than Node. node/engines.ts bundles and starts it.
import { baselineCases, type Library, ourCases, THIS_BUILD } from './cases/ours.ts';
import { portableRivals } from './cases/rivals.ts';
import { type Job, matching, type Update } from './job.ts';
import { comparedCases } from './report/ratios.ts';
import { type Measurement, measure } from './runner.ts';

/** Few, because sending one takes time from the rounds. */
const PROGRESS_STEPS = 20;

export async function runJob(
  { suite, curves, filter, seconds }: Job,
  send: (update: Update<Measurement>) => void,
  baseline?: Library,
): Promise<void> {
  let sentStep = -1;
  function onProgress(fraction: number, activity: string): void {
    const step = Math.floor(PROGRESS_STEPS * fraction);
    if (step > sentStep) send({ type: 'progress', fraction, activity });
    sentStep = step;
  }
  try {
    const cases = [
      ...curves.flatMap((curve) => ourCases(THIS_BUILD.getCurve(curve), ['wasm'])),
      ...(baseline ? baselineCases(baseline, curves, ['wasm']) : []),
      ...portableRivals(),
    ];
    const chosen =
      suite === 'ratios' ? comparedCases('browser', cases, filter) : matching(cases, filter);
    send({ type: 'done', value: await measure(chosen, { seconds, onProgress }) });
  } catch (error) {
    send({ type: 'error', message: (error as Error).message });
  }
}
