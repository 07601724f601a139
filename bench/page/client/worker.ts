// Runs one job off the main thread. The page stops it by terminating the Worker.
import { getCurve } from 'binary-curves';
import type { Case } from '../../case.ts';
import { ourCases } from '../../cases/ours.ts';
import { portableRivals } from '../../cases/rivals.ts';
import { type Job, matching, type Update } from '../../job.ts';
import { paperCases } from '../../papers/browser.ts';
import type { Environment } from '../../report/report.ts';
import { clockStep, measure } from '../../runner.ts';
import { overNetwork } from './api.ts';

/** The server compiles the papers' modules when they are first asked for. */
const COMPILING_SECONDS = 120;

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
  const response = await overNetwork(fetch(name), COMPILING_SECONDS);
  if (!response.ok) throw new Error(`${name} could not be fetched (status ${response.status})`);
  return new Uint8Array(await overNetwork(response.arrayBuffer(), COMPILING_SECONDS));
}

async function casesFor({ suite, curves }: Job): Promise<Case[]> {
  if (suite === 'papers') return paperCases(loadAsset);
  return [...curves.flatMap((curve) => ourCases(getCurve(curve), ['wasm'])), ...portableRivals()];
}

function post(update: Update<unknown>): void {
  postMessage(update);
}

addEventListener('message', async ({ data: job }: MessageEvent<Job>) => {
  try {
    const measured = await measure(matching(await casesFor(job), job.filter), {
      seconds: job.seconds,
      onProgress: (fraction, activity) => post({ type: 'progress', fraction, activity }),
    });
    post({ type: 'done', value: { ...environment(), ...measured } });
  } catch (error) {
    post({ type: 'error', message: (error as Error).message });
  }
});
