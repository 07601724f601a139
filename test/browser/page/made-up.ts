// Made-up figures, and Workers that give them, so that a test of the page times nothing.
import { expect } from 'vitest';
import { REPORT_FORMAT } from '../../../bench/report/report.ts';

export function runOf(runtime, times, spread = 0) {
  const results = Object.entries(times).map(([name, min]) => {
    const [curve, operation, implementation] = name.split('/');
    const kind = /^(native|wasm)/.exec(implementation)?.[0] ?? 'rival';
    return { curve, operation, implementation, kind, min, median: min, spread, rounds: 5 };
  });
  return { runtime, machine: 'm', date: '2026-01-01', versions: {}, results, skipped: [] };
}

export const IN_BROWSER = runOf('Chromium 1', {
  'gls254/shared-secret/wasm-simd': 60,
  'gls254/keygen/wasm-simd': 30,
  'x25519/shared-secret/libsodium': 120,
  'x25519/shared-secret/WebCrypto': 40,
});

export const IN_NODE = runOf('Node 1', {
  'gls254/shared-secret/native-pclmul': 8,
  'x25519/shared-secret/node:crypto': 40,
});

const done = (value) => JSON.stringify({ type: 'done', value });

/** While the page holds the Web Lock of a Worker's name, that Worker waits in mid-run. */
const answering = (name, value) =>
  Buffer.from(`onmessage = () => {
    postMessage({ type: 'progress', fraction: 0.5 });
    navigator.locks.request('${name}', () => postMessage(${done(value)}));
  }`);

export const measuring = (run) => (site) => {
  for (const name of site.keys()) {
    if (name.startsWith('probe-')) site.set(name, answering('probe', null));
  }
  return site.set('worker.js', answering('worker', run));
};

/** Gives a function that lets the Worker go on. */
export async function holdWorker(page, name: 'worker' | 'probe') {
  await page.evaluate(
    (lock) =>
      new Promise((held) => {
        navigator.locks.request(
          lock,
          () => new Promise((release) => held(Reflect.set(window, 'release', release))),
        );
      }),
    name,
  );
  return async () => void (await page.evaluate('release()'));
}

export const workerWaits = (page) =>
  expect
    .poll(() => page.evaluate(async () => (await navigator.locks.query()).pending.length), {
      timeout: 60_000,
    })
    .toBe(1);

/** Answers `api/bench`. */
export const finishWith = (run) => (route) => route.fulfill({ body: `${done(run)}\n` });

export const saved = (node, change = {}) =>
  JSON.stringify({ format: REPORT_FORMAT, suite: 'speed', node, ...change }, null, 2);
