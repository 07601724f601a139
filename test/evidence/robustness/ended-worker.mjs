// node ended-worker.mjs CURVE [--without-wipe]: ends a worker whose batches are waiting, and prints
// how many copies of their key are left in this process's memory.
import { once } from 'node:events';
import { openSync, readFileSync, readSync } from 'node:fs';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';

/** The search is for the key's bytes inverted, so that it does not find its own pattern. */
const invertedByte = (i) => (37 * i + 11) & 0xff;
const [, , name, flag] = process.argv;

function hideTheWipe() {
  const { dlopen } = process;
  process.dlopen = (module, ...rest) => {
    const real = { exports: {} };
    dlopen(real, ...rest);
    module.exports.open = (...names) => {
      const run = real.exports.open(...names);
      return run && Object.assign((block) => run(block), { queue: run.queue });
    };
  };
}

async function startBatches() {
  if (flag) hideTheWipe();
  const curve = (await import('binary-curves')).getCurve(name);
  const { publicKey } = curve.keygen();
  const secretKey = new Uint8Array(new ArrayBuffer(curve.lengths.secretKey));
  for (let i = 1; i < secretKey.length; i++) secretKey[i] = ~invertedByte(i);
  // Small batches, whose memory goes back to the allocator and not to the system.
  for (let i = 0; i < 50; i++)
    curve.getSharedSecretsAsync(Array(40).fill({ secretKey, publicKey }));
  secretKey.fill(0);
  parentPort.postMessage('waiting');
  for (;;);
}

function countCopies() {
  const pattern = Buffer.from(Array.from({ length: 16 }, (_, i) => invertedByte(i + 1)));
  const memory = openSync('/proc/self/mem', 'r');
  const chunk = Buffer.allocUnsafeSlow(2 ** 20);
  const words = new Int32Array(chunk.buffer);
  let count = 0;
  for (const [, ...range] of readFileSync('/proc/self/maps', 'utf8').matchAll(
    /^(\w+)-(\w+) rw-/gm,
  )) {
    const [start, end] = range.map((address) => Number.parseInt(address, 16));
    for (let at = start; at < end; at += chunk.length) {
      try {
        readSync(memory, chunk.fill(0), 0, Math.min(chunk.length, end - at), BigInt(at));
      } catch {}
      for (let i = 0; i < words.length; i++) words[i] = ~words[i];
      for (let i = chunk.indexOf(pattern); i >= 0; i = chunk.indexOf(pattern, i + 1)) count++;
    }
  }
  return count;
}

if (isMainThread) {
  const worker = new Worker(import.meta.filename, { argv: process.argv.slice(2) });
  await once(worker, 'message');
  await worker.terminate();
  console.log(countCopies());
} else {
  await startBatches();
}
