import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { sign } from 'binary-curves/ecdsa';
import { describe, expect, it } from 'vitest';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import { toHex } from '../../support/bytes.ts';
import { TARGETS } from '../../support/curves.ts';
import { SAMPLE_CURVES } from '../../support/evidence.ts';

const FLIP = `
  const { parentPort, workerData: bytes } = require('node:worker_threads');
  parentPort.postMessage('started');
  for (;;) Atomics.xor(bytes, bytes.length - 1, 1);`;

const EXCHANGE = `
  const { parentPort, workerData: { name, backend, secretKey, publicKey } } = require('node:worker_threads');
  const curve = require('binary-curves').getCurve(name).withBackend(backend);
  const exchange = () => Buffer.from(curve.getSharedSecret(secretKey, publicKey)).toString('hex');
  parentPort.postMessage([curve.backend(), ...new Set(Array.from({ length: 200 }, exchange))]);
  for (;;) exchange();`;

const ASYNC_BATCHES = `
  const { parentPort, workerData: { name, backend } } = require('node:worker_threads');
  const curve = require('binary-curves').getCurve(name).withBackend(backend);
  const pairs = Array(2000).fill(curve.keygen());
  (async () => {
    for (;;) {
      const pending = curve.getSharedSecretsAsync(pairs);
      parentPort.postMessage('started');
      await pending;
    }
  })();`;

function answer(call, bytes): string {
  try {
    return toHex(call(bytes));
  } catch (error) {
    if (!error.reason) throw error;
    return error.reason;
  }
}

/** While another thread flips the last bit of `original`, each answer is that for one of its values. */
async function expectOneReading(original: Uint8Array, call) {
  const flipped = original.with(-1, original.at(-1) ^ 1);
  const allowed = new Set([answer(call, original), answer(call, flipped)]);
  expect(allowed.size).toBe(2);
  const shared = new Uint8Array(new SharedArrayBuffer(original.length));
  shared.set(original);
  const worker = new Worker(FLIP, { eval: true, workerData: shared });
  try {
    await once(worker, 'message');
    // Changes between answers show that the other thread ran meanwhile.
    const seen = new Set();
    for (let changes = 0, last = ''; changes < 100 && seen.size <= 2; seen.add(last)) {
      const next = answer(call, shared);
      if (next !== last) changes++;
      last = next;
    }
    expect(seen).toEqual(allowed);
  } finally {
    await worker.terminate();
  }
}

// The copying is the same for all native backends, and for both kinds of wasm.
const SAMPLE = TARGETS.filter(
  ({ name, backend }) =>
    SAMPLE_CURVES.slice(0, 2).includes(name) && [TARGETS[0].backend, 'wasm-simd'].includes(backend),
);

describe.each(SAMPLE)('$label', ({ name, backend, curve }) => {
  const { secretKey } = curve.keygen();
  const publicKey = curve.getPublicKey(secretKey, false);

  it('multiplies the public key that it checked', () =>
    expectOneReading(publicKey, (key) => curve.getSharedSecret(secretKey, key)));

  // Two keys or two messages under one nonce would give the key away.
  it('signs with the key and digest that made the nonce', async () => {
    const digest = new Uint8Array(31).fill(7); // shorter than n, so that its last bit counts
    await expectOneReading(secretKey, (key) => sign(curve, digest, key));
    await expectOneReading(digest, (bytes) => sign(curve, bytes, secretKey, { prehash: false }));
  });

  it('outlives a worker that ends in the middle of an asynchronous batch', async () => {
    const worker = new Worker(ASYNC_BATCHES, { eval: true, workerData: { name, backend } });
    await once(worker, 'message');
    await worker.terminate();
    expect(await curve.getSharedSecretsAsync([{ secretKey, publicKey }])).toEqual([
      curve.getSharedSecret(secretKey, publicKey),
    ]);
  });

  it('runs in four workers at once, and outlives their termination in mid-call', async () => {
    const keys = Array.from({ length: 4 }, () => curve.utils.randomSecretKey());
    const expected = () =>
      keys.map((key) => [backend, toHex(curve.getSharedSecret(key, publicKey))]);
    const before = expected();
    const workers = keys.map((key) => {
      const workerData = { name, backend, secretKey: key, publicKey };
      return new Worker(EXCHANGE, { eval: true, workerData });
    });
    try {
      const answers = await Promise.all(workers.map((worker) => once(worker, 'message')));
      expect(answers.flat()).toEqual(before);
    } finally {
      await Promise.all(workers.map((worker) => worker.terminate()));
    }
    expect(expected()).toEqual(before);
  });
});

const hasAddon = TARGETS[0].backend.startsWith('native');

it.runIf(process.platform === 'linux' && hasAddon)(
  "wipes an ended worker's waiting keys",
  async () => {
    const copiesLeft = async (...flags) => {
      const script = 'test/evidence/robustness/ended-worker.mjs';
      return Number((await runToEnd(process.execPath, [script, TARGETS[0].name, ...flags])).stdout);
    };
    expect(await copiesLeft('--without-wipe')).toBeGreaterThan(100);
    expect(await copiesLeft()).toBe(0);
  },
);
