// How getSharedSecrets scales: with the size of the batch, on the thread pool and with two workers.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { type Curve, getCurve } from 'binary-curves';
import { type Case, checkEqual, cycle, type Workload } from '../case.ts';
import { defaultSubject } from '../cases/ours.ts';
import { BATCH_SIZE, type KeyPair } from '../cases/schemes.ts';
import { curveLabel } from '../curves.ts';
import { findRow, rowsOf } from '../report/report.ts';
import { figure } from '../table.ts';
import { type Findings, type Options, runEverywhere, runNotes } from './suite.ts';

const SIZES = [BATCH_SIZE, 1000, 10_000, 100_000];
const THREADED_PAIRS = 10_000;
const DISTINCT_KEYS = 256;

const WORKER = `const { parentPort, workerData: { entry, name, pairs } } = require('node:worker_threads');
  const curve = require(entry).getCurve(name);
  parentPort.on('message', () => parentPort.postMessage(curve.getSharedSecrets(pairs).at(-1)));`;

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

function liveBytes(): number {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function makePairs(curve: Curve, count: number): KeyPair[] {
  const keys = Array.from({ length: DISTINCT_KEYS }, () => curve.keygen());
  const key = (i: number): KeyPair => keys[Math.floor(i) % DISTINCT_KEYS] as KeyPair;
  return Array.from({ length: count }, (_, i) => ({
    secretKey: key(i).secretKey,
    publicKey: key(i + i / DISTINCT_KEYS).publicKey,
  }));
}

function checkLast(curve: Curve, pairs: readonly KeyPair[], secret: unknown): void {
  const { secretKey, publicKey } = pairs.at(-1) as KeyPair;
  checkEqual(secret as Uint8Array, curve.getSharedSecret(secretKey, publicKey), 'last secret');
}

/** Every result is kept, so that small batches meet the garbage collector as large ones do. */
function batchCost(curve: Curve, size: number, seconds: number) {
  const pairs = makePairs(curve, size);
  const batches = [];
  const [before, start] = [liveBytes(), performance.now()];
  do batches.push(curve.getSharedSecrets(pairs));
  while (performance.now() - start < 1000 * seconds);
  const secrets = size * batches.length;
  const microseconds = (1000 * (performance.now() - start)) / secrets;
  const bytes = (liveBytes() - before) / secrets;
  checkLast(curve, pairs, batches[0]?.at(-1));
  return { curve: curve.name, backend: curve.backend(), size, microseconds, bytes };
}

const THREADED: Record<string, (curve: Curve, pairs: KeyPair[]) => Promise<Workload>> = {
  'sync-batch': async (curve, pairs) => cycle([pairs], curve.getSharedSecrets),
  async 'async-batch'(curve, pairs) {
    checkLast(curve, pairs, (await curve.getSharedSecretsAsync(pairs)).at(-1));
    return cycle([pairs], curve.getSharedSecretsAsync);
  },
  async workers(curve, pairs) {
    const entry = createRequire(import.meta.url).resolve('binary-curves');
    const workerData = { entry, name: curve.name, pairs: pairs.slice(pairs.length / 2) };
    const workers = [0, 1].map(() => new Worker(WORKER, { eval: true, workerData }));
    function both() {
      for (const worker of workers) worker.postMessage('go');
      return Promise.all(workers.map((worker) => once(worker, 'message')));
    }
    for (const [secret] of await both()) checkLast(curve, pairs, secret);
    return { ...cycle([0], both), close: () => workers.map((worker) => worker.terminate()) };
  },
};

function threadedCases(curve: Curve): Case[] {
  const subject = defaultSubject(curve);
  if (!subject) return [];
  return Object.entries(THREADED).map(([operation, workload]) => ({
    ...subject,
    operation,
    prepare: () => workload(curve, makePairs(curve, THREADED_PAIRS)),
  }));
}

export async function scaling({ curves, filter = '', seconds = 1 }: Options): Promise<Findings> {
  const chosen = curves.map((name) => getCurve(name));
  const sizes = chosen
    .flatMap((curve) => [...new Set([curve.backend(), 'wasm-simd'])].map(curve.withBackend))
    .filter((curve) => new RegExp(filter, 'i').test(`${curve.name}/batch/${curve.backend()}`))
    .flatMap((curve) => SIZES.map((size) => batchCost(curve, size, seconds)));
  const cases = chosen.flatMap(threadedCases);
  const runs = await runEverywhere('speed', cases, { curves, seconds: seconds * cases.length });
  const rows = rowsOf(runs);

  const sizeTable = {
    title: 'Batch size: linear growth keeps the figures for one pair level',
    columns: ['curve', 'backend', 'pairs', 'mean µs a pair', 'bytes kept a secret'],
    labelColumns: 2,
    rows: sizes.map(({ curve, backend, size, microseconds, bytes }) => [
      ...[curveLabel(curve), backend, size.toLocaleString('en')],
      ...[microseconds, bytes].map(figure),
    ]),
  };
  const threadTable = {
    title: `${THREADED_PAIRS.toLocaleString('en')} pairs: how many times as fast as getSharedSecrets`,
    columns: ['curve', 'backend', 'getSharedSecretsAsync', 'two workers'],
    labelColumns: 2,
    rows: rows
      .filter(({ operation }) => operation === 'sync-batch')
      .map(({ curve, implementation, min }) => [
        curveLabel(curve),
        implementation,
        ...['async-batch', 'workers'].map((operation) =>
          figure(min / (findRow(rows, { curve, operation })?.min ?? Number.NaN)),
        ),
      ]),
  };
  return { data: { ...runs, sizes }, tables: [sizeTable, threadTable], notes: runNotes(runs) };
}
