// Runs one job off the main thread. The page stops it by terminating the Worker.
import { getCurve } from 'binary-curves';
import type { Case } from '../../case.ts';
import { ourCases } from '../../cases/ours.ts';
import { portableRivals } from '../../cases/rivals.ts';
import { type Job, matching, type OnProgress, type Update } from '../../job.ts';
import { paperCases } from '../../papers/browser.ts';
import type { Environment } from '../../report/report.ts';
import { clockStep, measure } from '../../runner.ts';
import { unreachable } from './api.ts';

const BROWSERS = [
  ['Firefox', /Firefox\/(\d+)/],
  ['Edge', /Edg\/(\d+)/],
  ['Chromium', /Chrome\/(\d+)/],
  ['Safari', /Version\/(\d+).*Safari/],
] as const;

function environment(): Environment {
  const [runtime = 'Browser'] = BROWSERS.flatMap(([name, pattern]) => {
    const version = pattern.exec(navigator.userAgent)?.[1];
    return version ? `${name} ${version}` : [];
  });
  const clock = Number((1000 * clockStep()).toPrecision(1));
  return {
    runtime,
    machine: `${navigator.hardwareConcurrency} cores, with a clock step of ${clock} µs`,
    versions: VERSIONS,
    date: new Date().toISOString(),
  };
}

async function loadAsset(name: string): Promise<Uint8Array> {
  const response = await fetch(name).catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw new Error(`${name} could not be fetched (status ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

async function casesFor({ suite, curves }: Job): Promise<Case[]> {
  if (suite === 'papers') return paperCases(loadAsset);
  return [...curves.flatMap((curve) => ourCases(getCurve(curve), ['wasm'])), ...portableRivals()];
}

async function run(job: Job, onProgress: OnProgress): Promise<object> {
  const { seconds, filter } = job;
  return measure(matching(await casesFor(job), filter), { seconds, onProgress });
}

function post(update: Update<unknown>): void {
  postMessage(update);
}

addEventListener('message', ({ data: job }: MessageEvent<Job>) => {
  run(job, (fraction, activity) => post({ type: 'progress', fraction, activity })).then(
    (measured) => post({ type: 'done', value: { ...environment(), ...measured } }),
    (error: Error) => post({ type: 'error', message: error.message }),
  );
});
