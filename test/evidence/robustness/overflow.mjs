// node overflow.mjs CURVE BACKEND: makes each call at every depth near the stack's limit, and prints
// how often it threw, was wrong, or left a secret in the I/O block.

import { sign } from 'binary-curves/ecdsa';
import { backendOf } from '../../../dist/lib/curve/internals.js';
import * as abi from '../../../dist/lib/generated/abi.js';

const [, , name, backend] = process.argv;
const entry = await import(backend === 'wasm-scalar' ? 'binary-curves/portable' : 'binary-curves');
const curve = entry[name].withBackend(backend);
const { block } = backendOf(curve);

const seed = new Uint8Array(curve.lengths.seed).map((_, i) => 7 * i + 1);
const pair = curve.keygen(seed);
const { secretKey, publicKey } = pair;
const secrets = [seed, secretKey, curve.getSharedSecret(secretKey, publicKey)];

const CALLS = {
  isValidSecretKey: () => curve.utils.isValidSecretKey(secretKey),
  isValidPublicKey: () => curve.utils.isValidPublicKey(publicKey),
  seed: () => curve.utils.randomSecretKey(seed),
  getPublicKey: () => curve.getPublicKey(secretKey),
  getSharedSecret: () => curve.getSharedSecret(secretKey, publicKey),
  deriveBytes: () => curve.deriveBytes(secretKey, publicKey, { info: '' }),
  sign: () => sign(curve, seed, secretKey, { hash: 'sha256' }),
  getPublicKeys: () => curve.getPublicKeys([secretKey, secretKey]),
  getSharedSecrets: () => curve.getSharedSecrets([pair, pair]),
};

/** Tries `call` in each frame from the deepest up, until it returns. `padding` shifts it by words. */
function climb(call, padding, look) {
  let isDone = false;
  const outcomes = [];
  const descend = () => {
    try {
      descend();
    } catch {}
    if (isDone) return;
    let outcome;
    try {
      outcome = Reflect.apply(call, undefined, padding);
      isDone = true;
    } catch (error) {
      outcome = error;
    }
    // There is no room here for a call, so an index stands in for a search of the block.
    let left = 0;
    for (let i = 0; i < look.length; i++) left |= block[look[i]];
    outcomes[outcomes.length] = { outcome, left };
  };
  descend();
  return outcomes;
}

// Two bytes of each place where a secret may lie.
const exchange = (i) => abi.BLOCK_EXCHANGES + i * abi.EXCHANGE_BYTES;
const starts = [0, 1].flatMap((i) => [exchange(i), exchange(i) + abi.EXCHANGE_SHARED_SECRET]);
const look = [
  abi.BLOCK_RESULT,
  abi.BLOCK_MESSAGE,
  abi.BLOCK_HASH_KEY,
  abi.BLOCK_NONCE,
  ...starts,
].flatMap((at) => [at + 4, at + 5]);
if (!secrets.every((bytes) => bytes[4] | bytes[5])) throw new Error('a secret would go unseen');

Error.stackTraceLimit = 0;
for (const [label, call] of Object.entries(CALLS)) {
  const expected = String(call());
  const tally = { label, threw: 0, wrong: 0, left: 0 };
  for (let words = 0; words < 12; words++) {
    for (const { outcome, left } of climb(call, Array(words).fill(0), look)) {
      if (outcome instanceof RangeError) tally.threw++;
      else if (String(outcome) !== expected) tally.wrong++;
      if (left) tally.left++;
    }
  }
  console.log(JSON.stringify(tally));
}
