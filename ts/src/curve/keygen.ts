// Secret keys, drawn at random or made from a seed.
import { assertBytes, byteLength } from '../base/arguments.ts';
import { CurveError } from '../base/errors.ts';
import type { Bytes, CurveInfo, KeyPair } from '../base/types.ts';
import type { Backend } from '../engine/backend.ts';
import { OK, unwrap } from '../engine/status.ts';
import { SECRET_OUT_OF_RANGE } from '../generated/abi.ts';
import { fillRandom } from '../host/random.ts';

/** At least half of all candidates are in range, so a working source never needs this many. */
const MAX_DRAWS = 256;

/** Half as long again as a key, which makes the bias of the reduction negligible. */
export function seedBytes({ scalarBytes }: CurveInfo): number {
  return scalarBytes + Math.ceil(scalarBytes / 2);
}

export function readSeed(info: CurveInfo, seed: unknown): Uint8Array | undefined {
  if (seed === undefined) return undefined;
  assertBytes(seed, 'seed');
  const length = seedBytes(info);
  if (byteLength(seed) !== length) {
    const message = `A ${info.name} seed must be ${length} bytes, not ${byteLength(seed)}`;
    throw new CurveError('INVALID_SECRET_KEY', message, 'length');
  }
  return seed;
}

/** Rejection sampling: a candidate has the bit length of n, and the core checks its range. */
function drawSecretKey(info: CurveInfo, accept: (candidate: Bytes) => boolean): Bytes {
  const key = new Uint8Array(info.scalarBytes);
  const topMask = 0xff >> (8 * info.scalarBytes - info.orderBits);
  for (let draw = 0; draw < MAX_DRAWS; draw++) {
    fillRandom(key);
    key[0] = (key[0] as number) & topMask;
    if (accept(key)) return key;
  }
  throw new Error('crypto.getRandomValues is broken: it gives no key in range');
}

export function makeSecretKey(info: CurveInfo, backend: Backend, seed?: Uint8Array): Bytes {
  if (!seed) return drawSecretKey(info, (key) => backend.checkSecretKey(key) === OK);
  const key = backend.reduceScalar(seed, true);
  if (key !== SECRET_OUT_OF_RANGE) return unwrap(info, key);
  const message = 'The seed is all zeros: it was wiped, or never filled';
  throw new CurveError('INVALID_SECRET_KEY', message, 'out-of-range');
}

export function makeKeyPair(info: CurveInfo, backend: Backend, seed?: Uint8Array): KeyPair {
  let publicKey!: Bytes | number;
  const multiply = (key: Bytes) => {
    publicKey = backend.publicKey(key, true);
    return typeof publicKey !== 'number';
  };
  // The multiplication checks the range too, so a check beforehand pays only where it often fails.
  const isChecked = seed !== undefined || info.oftenOutOfRange;
  const secretKey = isChecked ? makeSecretKey(info, backend, seed) : drawSecretKey(info, multiply);
  if (isChecked) multiply(secretKey);
  return { secretKey, publicKey: unwrap(info, publicKey) };
}
