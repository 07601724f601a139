// A suite in an engine other than Node. node/engines.ts bundles and starts it.
import { getCurve } from 'binary-curves';
import type { Case } from './case.ts';
import { channelCases, webCryptoMessageCase } from './cases/channel.ts';
import { baselineCases, type Library, ourCases } from './cases/ours.ts';
import { portableRivals } from './cases/rivals.ts';
import type { Job, Update } from './job.ts';
import { measureLeakage } from './leakage/index.ts';
import { paperCases } from './papers/browser.ts';
import { chosenCases } from './report/ratios.ts';
import { measure } from './runner.ts';

/** Few, because sending one takes time from the rounds. */
const PROGRESS_STEPS = 20;

async function casesFor({ suite, curves }: Job, baseline?: Library): Promise<Case[]> {
  if (suite === 'papers') {
    return paperCases(async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer()));
  }
  return [
    ...curves.flatMap((curve) => ourCases(getCurve(curve), ['wasm'])),
    ...(baseline ? baselineCases(baseline, curves, ['wasm']) : []),
    ...curves.flatMap((curve) => channelCases(getCurve(curve))),
    ...portableRivals(),
    webCryptoMessageCase(),
  ];
}

export async function runJob(
  job: Job,
  send: (update: Update<unknown>) => void,
  baseline?: Library,
): Promise<void> {
  let sentStep = -1;
  function onProgress(fraction: number, activity: string): void {
    const step = Math.floor(PROGRESS_STEPS * fraction);
    if (step > sentStep) send({ type: 'progress', fraction, activity });
    sentStep = step;
  }
  const options = { seconds: job.seconds, onProgress };
  try {
    const value =
      job.suite === 'leakage'
        ? await measureLeakage(
            job.curves.map((name) => getCurve(name)),
            options,
          )
        : await measure(chosenCases(job, 'browser', await casesFor(job, baseline)), options);
    send({ type: 'done', value });
  } catch (error) {
    send({ type: 'error', message: (error as Error).message });
  }
}
