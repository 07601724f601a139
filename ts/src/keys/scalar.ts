import { assertBytes, copyBytes } from '../base/arguments.ts';
import { CurveError } from '../base/errors.ts';
import type { Bytes, Curve } from '../base/types.ts';
import { infoOf } from '../curve/internals.ts';

/**
 * A secret key at the curve's exact width, from a big-endian integer of any width: Node drops
 * leading zeros, and Java may add one. The value is never reduced, so it must lie in [1, n-1].
 */
export function normalizeSecretKey(curve: Curve, bytes: Uint8Array): Bytes {
  infoOf(curve);
  assertBytes(bytes, 'bytes');
  return takeSecretKey(curve, copyBytes(bytes), 'Check its curve and its byte order');
}

/**
 * Moves a big-endian secret integer to the width of the curve's secret keys, and wipes it. The one
 * branch on its bytes tells whether it is a key; the core checks the range.
 */
export function takeSecretKey(
  curve: Curve,
  integer: Bytes,
  advice = 'Check that it belongs to this curve',
): Bytes {
  const secretKey = new Uint8Array(curve.lengths.secretKey);
  const digits = integer.subarray(-secretKey.length);
  const excess = integer.subarray(0, -secretKey.length).reduce((bits, byte) => bits | byte, 0);
  try {
    secretKey.set(digits, secretKey.length - digits.length);
    if (excess === 0 && curve.utils.isValidSecretKey(secretKey)) return secretKey.slice();
  } finally {
    integer.fill(0);
    secretKey.fill(0);
  }
  const message = `The secret key is zero or too large for ${curve.name}. ${advice}.`;
  throw new CurveError('INVALID_SECRET_KEY', message, 'out-of-range');
}
