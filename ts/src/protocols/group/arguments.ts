// What the protocols share. They take several keys at once, so a refusal says which one is at fault.
import { assertBytes, wrongType } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import { pinnedCopy } from '../../base/secrets.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { backendOf, infoOf } from '../../curve/internals.ts';
import { OK, refusal, type Status } from '../../engine/status.ts';

function refusalOf(curve: Curve, status: Status, name: string, point?: Uint8Array): CurveError {
  const { code, message, reason } = refusal(infoOf(curve), status, point);
  return new CurveError(code, `${name}: ${message}`, reason);
}

/** A checked copy, which the caller's code cannot change. */
export function readPoint(curve: Curve, point: unknown, name: string, compressed = false): Bytes {
  assertBytes(point, name);
  const result = backendOf(curve).convertPublicKey(point, compressed);
  if (typeof result === 'number') throw refusalOf(curve, result, name, point);
  return result;
}

/** A checked copy, as `readPoint` gives. The caller wipes it. */
export function readSecretKey(curve: Curve, secretKey: unknown, name: string): Bytes {
  assertBytes(secretKey, name);
  const status = backendOf(curve).checkSecretKey(secretKey);
  if (status !== OK) throw refusalOf(curve, status, name);
  return pinnedCopy(secretKey);
}

/** Unlike options, every field is required, so a misspelt one shows and others do no harm. */
export function readFields<T extends object>(fields: T, name: string): T {
  if (typeof fields !== 'object' || fields === null || ArrayBuffer.isView(fields)) {
    throw wrongType(name, 'an object', fields);
  }
  return fields;
}
