// Known answers for a native backend, which a compiler, an emulator or a CPU may get wrong.

import { isBytes } from '../base/arguments.ts';
import type { Cause } from '../base/errors.ts';
import { areEqual } from '../base/secrets.ts';
import type { Bytes, CurveInfo } from '../base/types.ts';
import { KNOWN_ANSWERS, type KnownAnswer } from '../generated/known-answers.ts';
import type { Backend } from './backend.ts';
import { fromHex } from './inline.ts';

/** Fills the widest backend's eight lanes, and leaves one exchange for the code with one lane. */
const BATCH_SIZE = 9;

const SHA256_OF_NOTHING = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';

export function knownAnswer({ name }: CurveInfo): Record<keyof KnownAnswer, Bytes> {
  const { secretKey, publicKey, secret } = KNOWN_ANSWERS[name] as KnownAnswer;
  return { secretKey: fromHex(secretKey), publicKey: fromHex(publicKey), secret: fromHex(secret) };
}

/** A refusal matches nothing. */
export function matches(result: unknown, expected: unknown): boolean {
  return isBytes(result) && isBytes(expected) && areEqual(result, expected);
}

export function failedTest(backend: string): Cause {
  return `${backend} gave a wrong answer to its self-test on this machine, and is not used`;
}

/** Runs both multiplications, decompression, the checks of a public key and the hash. */
export function passesTest(backend: Backend, info: CurveInfo): boolean {
  const { secretKey, publicKey, secret } = knownAnswer(info);
  return (
    matches(backend.publicKey(secretKey, true), publicKey) &&
    matches(backend.sharedSecret(secretKey, publicKey, false), secret) &&
    matches(backend.sha256(), fromHex(SHA256_OF_NOTHING))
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
      matches(points[i], publicKey) &&
      matches(secrets[i], backend.sharedSecret(key, publicKey, false))
    );
  });
}
