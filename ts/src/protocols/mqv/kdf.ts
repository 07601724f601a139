// The key derivation of ANSI X9.63 (SEC 1, section 3.6.1).
import { assertBytes, plainView, readOptions, wrongType } from '../../base/arguments.ts';
import { pinnedBytes, pinnedCopy, withSecrets } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { HASHES, type HashName, readHash } from '../../host/hashes.ts';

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
  const hash = HASHES[readHash(name)];
  assertBytes(sharedInfo, 'options.sharedInfo');

  const keyData = pinnedBytes(length);
  const counter = new Uint8Array(4);
  const suffix = plainView(sharedInfo);
  return withSecrets((hold) => {
    const prefix = hash.create().update(hold(pinnedCopy(secret)));
    const block = hold(pinnedBytes(hash.outputLen));
    for (let offset = 0; offset < length; offset += hash.outputLen) {
      new DataView(counter.buffer).setUint32(0, offset / hash.outputLen + 1);
      const state = prefix.clone().update(counter).update(suffix);
      state.digestInto(block);
      state.destroy();
      keyData.set(block.subarray(0, length - offset), offset);
    }
    prefix.destroy();
    return keyData;
  });
}
