// Points of order n, as SEC 1 bytes.
import { assertBytes, readFlag } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { backendOf, infoOf } from '../../curve/internals.ts';
import { unwrap } from '../../engine/status.ts';
import { generatorOf } from '../../keys/points.ts';
import { readPoint } from './arguments.ts';

/** The order n of the group, the curve's number of points over n, and the compressed generator. */
export function parameters(curve: Curve): { order: bigint; cofactor: number; generator: Bytes } {
  const info = infoOf(curve);
  const generator = generatorOf(curve, true);
  return { order: BigInt(`0x${info.order}`), cofactor: info.cofactor, generator };
}

/**
 * scalar·point, in time that does not depend on the scalar.
 *
 * @throws {CurveError} INVALID_SECRET_KEY for a scalar outside [1, n-1], or INVALID_PUBLIC_KEY.
 */
export function multiplyPoint(
  curve: Curve,
  scalar: Uint8Array,
  point: Uint8Array,
  isCompressed?: boolean,
): Bytes {
  const info = infoOf(curve);
  assertBytes(scalar, 'scalar');
  assertBytes(point, 'point');
  const compressed = readFlag(isCompressed, 'isCompressed', true);
  return unwrap(info, backendOf(curve).multiplyPoint(scalar, point, compressed), point);
}

/**
 * p + q, for public points: the time depends on them.
 *
 * @throws {CurveError} INVALID_PUBLIC_KEY, with the reason 'infinity' if q = -p.
 */
export function addPoints(
  curve: Curve,
  p: Uint8Array,
  q: Uint8Array,
  isCompressed?: boolean,
): Bytes {
  const { name } = infoOf(curve);
  assertBytes(p, 'p');
  assertBytes(q, 'q');
  const compressed = readFlag(isCompressed, 'isCompressed', true);
  const sum = backendOf(curve).addPoints(p, q, compressed);
  if (typeof sum !== 'number') return sum;
  // The status does not say which point is at fault. If neither is, their sum is.
  readPoint(curve, p, 'p');
  readPoint(curve, q, 'q');
  const message = `The sum of the two ${name} points is the point at infinity`;
  throw new CurveError('INVALID_PUBLIC_KEY', message, 'infinity');
}

/** -p, for a public point. */
export function negatePoint(curve: Curve, p: Uint8Array, isCompressed?: boolean): Bytes {
  const { fieldBytes } = infoOf(curve);
  const compressed = readFlag(isCompressed, 'isCompressed', true);
  const point = readPoint(curve, p, 'p', compressed);
  // -(x, y) = (x, x + y), which adds 1 to the y/x whose last bit is in the prefix.
  if (compressed) return point.map((byte, i) => (i === 0 ? byte ^ 1 : byte));
  return point.map((byte, i) => (i > fieldBytes ? byte ^ (point[i - fieldBytes] as number) : byte));
}
