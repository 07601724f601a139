// The steps of a run: this browser's Worker, its first handshakes, and the server.
import { type CaseInfo, caseName } from '../../../case.ts';
import { CRRL_CURVE } from '../../../curves.ts';
import { type Job, matching, type OnProgress, type Update } from '../../../job.ts';
import type { Run } from '../../../report/report.ts';
import type { BenchRequest, Catalogue } from '../../messages.ts';
import { ask, PATIENCE_SECONDS, stream, unreachable } from '../api.ts';
import { timeFirstHandshakes } from './first-handshake.ts';
import type { Figures } from './state.ts';
import { NATIVE_RIVALS } from './views.ts';
import { askWorker } from './workers.ts';

export type OnStep = (step: string, fraction: number) => void;

/** The share of the browser's part of the progress bar that comes before the first handshakes. */
const WARM_SHARE = 0.8;

/**
 * The part of Node's speed suite that the page shows: the chosen curves on the default addon and
 * wasm backends, and the rivals that the browser does not run better itself.
 */
export function headline<T extends CaseInfo>(cases: readonly T[], curves: readonly string[]): T[] {
  const rivalCurves = ['x25519', 'ed25519', 'p256', ...curves];
  if (curves.includes('gls254')) rivalCurves.push(CRRL_CURVE);
  return cases.filter(({ curve, operation, kind, implementation }) => {
    if (kind === 'rival') {
      // Only WebCrypto derives a CryptoKey.
      const isWanted = NATIVE_RIVALS.includes(implementation) || operation === 'derive-key';
      return isWanted && rivalCurves.includes(curve);
    }
    const preferred = cases.find((other) => other.curve === curve && other.kind === kind);
    return (
      kind !== 'core' && curves.includes(curve) && implementation === preferred?.implementation
    );
  });
}

async function runOnServer(
  job: Job,
  offered: Catalogue,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<Run> {
  const cases =
    job.suite === 'papers'
      ? offered.papers.filter(({ kind }) => kind === 'native')
      : headline(offered.speed, job.curves);
  if (cases.length === 0) {
    throw new Error('There is no addon for this platform, so only this browser was timed.');
  }
  const request: BenchRequest = {
    cases: matching(cases, job.filter).map(caseName),
    seconds: job.seconds,
  };
  for await (const update of stream<Update<Run>>('bench', request, signal)) {
    if (update.type === 'progress') onProgress(update.fraction, update.activity);
    else if (update.type === 'done') return update.value;
    else throw new Error(update.message);
  }
  throw unreachable();
}

/** One step after another, so that none takes CPU time from the next. Yields after each. */
export async function* runSteps(
  job: Job,
  onStep: OnStep,
  signal: AbortSignal,
): AsyncGenerator<Figures> {
  // First, so that a server that has gone is found out before the long wait.
  const offered =
    HAS_SERVER && (await ask<Catalogue>('cases', undefined, signal, PATIENCE_SECONDS));
  function begin(step: string, from: number, to: number): (done: number) => void {
    const onProgress = (done: number) =>
      onStep(step, (from + (to - from) * done) / (offered ? 2 : 1));
    onProgress(0);
    return onProgress;
  }
  const onServer = offered ? ['the server'] : [];

  const onWarm = begin('Timing in this browser…', 0, WARM_SHARE);
  let browser = await askWorker<Run>('worker.js', job, signal, onWarm);
  if (browser.results.length === 0) throw new Error('This browser can run none of these cases.');
  if (job.suite === 'speed') {
    yield { runs: { browser }, missing: ['first handshakes', ...onServer] };
    const onFirst = begin('Timing first handshakes…', WARM_SHARE, 1);
    const first = await timeFirstHandshakes(job.curves, onFirst, signal);
    browser = {
      ...browser,
      results: [...browser.results, ...first.results],
      skipped: [...browser.skipped, ...first.skipped],
    };
  }
  yield { runs: { browser }, missing: onServer };
  if (!offered) return;
  const node = await runOnServer(job, offered, begin('Timing on the server…', 1, 2), signal);
  yield { runs: { browser, node }, missing: [] };
}
