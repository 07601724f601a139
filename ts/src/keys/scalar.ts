// Secret keys as they arrive from a caller or a file.
import { assertBytes, byteLength } from '../base/arguments.ts';
import { CurveError } from '../base/errors.ts';
import { pinnedBytes, pinnedCopy, withSecrets } from '../base/secrets.ts';
import type { Bytes, Curve } from '../base/types.ts';
import { backendOf, infoOf } from '../curve/internals.ts';
import { OK, refusal } from '../engine/status.ts';

/** Checks a key before it copies it. The caller wipes the copy. */
export function copySecretKey(curve: Curve, secretKey: Uint8Array): Bytes {
  const status = backendOf(curve).checkSecretKey(secretKey);
  if (status !== OK) throw refusal(infoOf(curve), status);
  return pinnedCopy(secretKey);
}

/**
 * A secret key at the curve's exact width, from a big-endian integer of any width: Node drops
 * leading zeros, and Java may add one. The value is never reduced, so it must lie in [1, n-1].
 */
export function normalizeSecretKey(curve: Curve, bytes: Uint8Array): Bytes {
  infoOf(curve);
  assertBytes(bytes, 'bytes');
  return fitSecretKey(curve, bytes, 'Check its curve and its byte order');
}

/** The one branch on the integer's bytes tells whether it is a key; the core checks the range. */
export function fitSecretKey(curve: Curve, integer: Uint8Array, advice: string): Bytes {
  return withSecrets((hold) => {
    const secretKey = hold(pinnedBytes(curve.lengths.secretKey));
    const length = byteLength(integer);
    const surplus = length - secretKey.length;
    let excess = 0;
    for (let i = 0; i < length; i++) {
      if (i < surplus) excess |= integer[i] as number;
      else secretKey[i - surplus] = integer[i] as number;
    }
    if (excess === 0 && curve.utils.isValidSecretKey(secretKey)) return pinnedCopy(secretKey);
    throw new CurveError(
      'INVALID_SECRET_KEY',
      `The secret key is zero or too large for ${curve.name}. ${advice}. If its owner uses it modulo n, reduceScalar of binary-curves/group gives that key from big-endian bytes.`,
      'out-of-range',
    );
  });
}
