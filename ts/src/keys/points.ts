// Public points that a file states, against those that it should state.
import { CurveError } from '../base/errors.ts';
import { areEqual } from '../base/secrets.ts';
import type { Bytes, Curve } from '../base/types.ts';

export function generatorOf(curve: Curve, isCompressed: boolean): Bytes {
  return curve.getPublicKey(new Uint8Array(curve.lengths.secretKey).fill(1, -1), isCompressed);
}

/** Whether `encoded`, in any SEC 1 form, is that point. */
export function encodesPoint(curve: Curve, encoded: Uint8Array, uncompressed: Bytes): boolean {
  try {
    return areEqual(curve.utils.convertPublicKey(encoded, false), uncompressed);
  } catch (error) {
    if (error instanceof CurveError && error.code === 'INVALID_PUBLIC_KEY') return false;
    throw error;
  }
}
