// The arguments of a batch. Every key is read first, so that no getter of the
// caller's runs while keys are in the block.
import { assertBytes, isBytes, readFlag, readOptions, wrongType } from '../base/arguments.ts';
import type { Pairs } from '../base/types.ts';
import type { Batch } from '../engine/backend.ts';

const COFACTOR_OPTIONS = ['cofactor'] as const;

export function readCofactor(options: { cofactor?: boolean } | undefined): boolean {
  return (
    options !== undefined &&
    readFlag(readOptions(options, COFACTOR_OPTIONS).cofactor, 'options.cofactor', false)
  );
}

/** More results than this would fill the engine's heap, which ends the process. */
const MAX_BATCH_SIZE = 2 ** 22;

function sizeOf(list: unknown, name: string): number {
  if (!Array.isArray(list)) throw wrongType(name, 'an array', list);
  const { length } = list;
  if (length > MAX_BATCH_SIZE)
    throw new RangeError(`${name} must have at most ${MAX_BATCH_SIZE} items: split the batch`);
  return length;
}

export function readSecretKeys(keys: readonly unknown[], isCompressed: unknown): Batch {
  const secretKeys: Uint8Array[] = [];
  for (let i = 0, count = sizeOf(keys, 'secretKeys'); i < count; i++) {
    const key: unknown = keys[i];
    if (!isBytes(key)) assertBytes(key, `secretKeys[${i}]`);
    secretKeys.push(key);
  }
  return { secretKeys, flag: readFlag(isCompressed, 'isCompressed', true) };
}

export function readPairs(pairs: Pairs, cofactor: boolean): Batch {
  const secretKeys: Uint8Array[] = [];
  const publicKeys: Uint8Array[] = [];
  for (let i = 0, count = sizeOf(pairs, 'pairs'); i < count; i++) {
    const { secretKey, publicKey } = pairs[i] ?? {};
    if (!isBytes(secretKey)) assertBytes(secretKey, `pairs[${i}].secretKey`);
    if (!isBytes(publicKey)) assertBytes(publicKey, `pairs[${i}].publicKey`);
    secretKeys.push(secretKey);
    publicKeys.push(publicKey);
  }
  return { secretKeys, publicKeys, flag: cofactor };
}
