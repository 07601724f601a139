// The arguments and the results of a batch. Every key is read first, so that no getter of the
// caller's runs while keys are in the block.
import { assertBytes, isBytes, readFlag, readOptions, wrongType } from '../base/arguments.ts';
import type { CurveError } from '../base/errors.ts';
import type { Bytes, CurveInfo } from '../base/types.ts';
import type { Batch } from '../engine/backend.ts';
import { refusal, type Status } from '../engine/status.ts';

const COFACTOR_OPTIONS = ['cofactor'] as const;

export function readCofactor(options: { cofactor?: boolean } | undefined): boolean {
  return (
    options !== undefined &&
    readFlag(readOptions(options, COFACTOR_OPTIONS).cofactor, 'options.cofactor', false)
  );
}

export function readSecretKeys(keys: unknown, isCompressed: unknown): Batch {
  if (!Array.isArray(keys)) throw wrongType('secretKeys', 'an array', keys);
  const secretKeys: Uint8Array[] = [];
  for (let i = 0, count = keys.length; i < count; i++) {
    const key: unknown = keys[i];
    if (!isBytes(key)) assertBytes(key, `secretKeys[${i}]`);
    secretKeys.push(key);
  }
  return { secretKeys, flag: readFlag(isCompressed, 'isCompressed', true) };
}

export function readPairs(pairs: unknown, options?: { cofactor?: boolean }): Batch {
  if (!Array.isArray(pairs)) throw wrongType('pairs', 'an array', pairs);
  const secretKeys: Uint8Array[] = [];
  const publicKeys: Uint8Array[] = [];
  for (let i = 0, count = pairs.length; i < count; i++) {
    const { secretKey, publicKey } = pairs[i] ?? {};
    if (!isBytes(secretKey)) assertBytes(secretKey, `pairs[${i}].secretKey`);
    if (!isBytes(publicKey)) assertBytes(publicKey, `pairs[${i}].publicKey`);
    secretKeys.push(secretKey);
    publicKeys.push(publicKey);
  }
  return { secretKeys, publicKeys, flag: readCofactor(options) };
}

export function withRefusals(
  info: CurveInfo,
  results: (Bytes | Status)[],
  points?: readonly Uint8Array[],
): (Bytes | CurveError)[] {
  return results.map((result, i) =>
    typeof result === 'number' ? refusal(info, result, points?.[i]) : result,
  );
}
