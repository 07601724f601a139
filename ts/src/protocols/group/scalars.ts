// Integers modulo n, big-endian and as wide as secret keys. Only the core looks at their bytes.
import { assertBytes, byteLength } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { backendOf, infoOf } from '../../curve/internals.ts';
import { SECRET_LENGTH } from '../../engine/status.ts';
import {
  MAX_WIDE_BYTES,
  SCALAR_ADD,
  SCALAR_INVERT,
  SCALAR_MULTIPLY,
  SCALAR_NEGATE,
} from '../../generated/abi.ts';

function combine(curve: Curve, operation: number, a: unknown, b: unknown): Bytes {
  const { name, scalarBytes } = infoOf(curve);
  assertBytes(a, 'a');
  assertBytes(b, 'b');
  const result = backendOf(curve).combineScalars(a, b, operation);
  if (typeof result !== 'number') return result;
  if (result === SECRET_LENGTH) {
    const message = `A ${name} scalar must be ${scalarBytes} bytes: reduceScalar takes other lengths`;
    throw new CurveError('INVALID_SECRET_KEY', message, 'length');
  }
  const message =
    operation === SCALAR_INVERT
      ? `A ${name} scalar must be from 1 to n-1, big-endian, to have an inverse`
      : `A ${name} scalar must be from 0 to n-1, big-endian: reduceScalar takes larger ones`;
  throw new CurveError('INVALID_SECRET_KEY', message, 'out-of-range');
}

/** a + b mod n. */
export function addScalars(curve: Curve, a: Uint8Array, b: Uint8Array): Bytes {
  return combine(curve, SCALAR_ADD, a, b);
}

/** a·b mod n. */
export function multiplyScalars(curve: Curve, a: Uint8Array, b: Uint8Array): Bytes {
  return combine(curve, SCALAR_MULTIPLY, a, b);
}

/** -a mod n. */
export function negateScalar(curve: Curve, a: Uint8Array): Bytes {
  return combine(curve, SCALAR_NEGATE, a, a);
}

/** 1/a mod n. Zero is refused as INVALID_SECRET_KEY. */
export function invertScalar(curve: Curve, a: Uint8Array): Bytes {
  return combine(curve, SCALAR_INVERT, a, a);
}

/** A big-endian integer of up to 256 bytes, mod n. */
export function reduceScalar(curve: Curve, bytes: Uint8Array): Bytes {
  const { name } = infoOf(curve);
  assertBytes(bytes, 'bytes');
  const result = backendOf(curve).reduceScalar(bytes, false);
  if (typeof result !== 'number') return result;
  const limit = `at most ${MAX_WIDE_BYTES} bytes, got ${byteLength(bytes)}`;
  const message = `An integer to reduce on ${name} must be ${limit}`;
  throw new CurveError('INVALID_SECRET_KEY', message, 'length');
}
