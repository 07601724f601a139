// The key derivation of ANSI X9.63 (SEC 1, section 3.6.1).
import { assertBytes, readOptions, wrongType } from '../../base/arguments.ts';
import type { Bytes } from '../../base/types.ts';
import { type HashName, plainView, readHash } from '../ecdsa/hashes.ts';

/** Far more than any key, and below what a 32-bit counter allows with any hash. */
const MAX_LENGTH = 2 ** 31 - 1;

/** `length` bytes of Hash(secret ‖ counter ‖ sharedInfo), for the 4-byte counters 1, 2, … */
export function x963Kdf(
  secret: Uint8Array,
  length: number,
  options?: { hash?: HashName | undefined; sharedInfo?: Uint8Array | undefined },
): Bytes {
  assertBytes(secret, 'secret');
  if (typeof length !== 'number') throw wrongType('length', 'a number', length);
  if (!Number.isInteger(length) || length < 0 || length > MAX_LENGTH) {
    throw new RangeError(`length must be a whole number of bytes from 0 to ${MAX_LENGTH}`);
  }
  const { hash: name, sharedInfo = new Uint8Array() } = readOptions(options, [
    'hash',
    'sharedInfo',
  ]);
  const hash = readHash(name);
  assertBytes(sharedInfo, 'options.sharedInfo');

  const keyData = new Uint8Array(length);
  const counter = new Uint8Array(4);
  const suffix = plainView(sharedInfo);
  const prefix = hash.create().update(plainView(secret));
  for (let offset = 0; offset < length; offset += hash.outputLen) {
    new DataView(counter.buffer).setUint32(0, offset / hash.outputLen + 1);
    const block = prefix.clone().update(counter).update(suffix).digest();
    keyData.set(block.subarray(0, length - offset), offset);
    block.fill(0);
  }
  prefix.destroy();
  return keyData;
}
