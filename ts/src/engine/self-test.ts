// Known answers for a native backend, which a compiler, an emulator or a CPU may get wrong.

import type { Cause } from '../base/errors.ts';
import type { Bytes, CurveInfo } from '../base/types.ts';
import { KNOWN_ANSWERS, type KnownAnswer } from '../generated/known-answers.ts';
import type { Backend } from './backend.ts';
import { fromHex } from './inline.ts';
import type { Status } from './status.ts';

/** Fills the widest backend's eight lanes, and leaves one exchange for the code with one lane. */
const BATCH_SIZE = 9;

export function knownAnswer({ name }: CurveInfo): Record<keyof KnownAnswer, Bytes> {
  const { secretKey, publicKey, secret } = KNOWN_ANSWERS[name] as KnownAnswer;
  return { secretKey: fromHex(secretKey), publicKey: fromHex(publicKey), secret: fromHex(secret) };
}

/** A refusal equals nothing. */
export function areEqual(a: Bytes | Status | undefined, b: Bytes | Status): boolean {
  return typeof a === 'object' && typeof b === 'object' && a.join() === b.join();
}

export function failedTest(backend: string): Cause {
  return `${backend} gave a wrong answer to its self-test on this machine, and is not used`;
}

/** Runs both multiplications, decompression and the checks of a public key. */
export function passesTest(backend: Backend, info: CurveInfo): boolean {
  const { secretKey, publicKey, secret } = knownAnswer(info);
  return (
    areEqual(backend.publicKey(secretKey, true), publicKey) &&
    areEqual(backend.sharedSecret(secretKey, publicKey, false), secret)
  );
}

/** Compares batches with the single calls that have passed, on keys that differ in every lane. */
export function passesBatchTest(backend: Backend, info: CurveInfo): boolean {
  const { secretKey } = knownAnswer(info);
  // With two leading zeros, a key is in range on every curve.
  const secretKeys = Array.from({ length: BATCH_SIZE }, (_, lane) =>
    secretKey.map((byte, i) => (i < 2 ? 0 : byte + lane)),
  );
  const publicKeys = secretKeys.map((key) => backend.publicKey(key, true) as Bytes);
  const points = backend.batch({ secretKeys, flag: true });
  const secrets = backend.batch({ secretKeys, publicKeys, flag: false });
  return secretKeys.every((key, i) => {
    const publicKey = publicKeys[i] as Bytes;
    return (
      areEqual(points[i], publicKey) &&
      areEqual(secrets[i], backend.sharedSecret(key, publicKey, false))
    );
  });
}
