// An SSH public key (RFC 5656, section 3.1).
import { areEqual } from '../base/secrets.ts';
import type { Curve } from '../base/types.ts';
import { findCurve } from '../curve/lookup.ts';
import { checkPublic, type ImportedKey } from './key.ts';
import { malformed, unsupported } from './refusals.ts';

export const SSH_ECDSA = 'ecdsa-sha2-';

export function readSshKey(curves: readonly Curve[], type: string, blob: Uint8Array): ImportedKey {
  if (!type.startsWith(SSH_ECDSA)) throw unsupported(`SSH's ${type}`);
  const curveName = type.slice(SSH_ECDSA.length);
  const curve = findCurve(curves, curveName);
  // Three strings, each after its length: the type, the curve and the point.
  const names = [type, curveName].flatMap((name) => [
    ...lengthOf(name.length),
    ...new TextEncoder().encode(name),
  ]);
  const point = blob.subarray(names.length + 4);
  const head = Uint8Array.of(...names, ...lengthOf(point.length));
  if (!areEqual(head, blob.subarray(0, head.length))) {
    throw malformed('its SSH key is cut short or damaged; copy the whole line');
  }
  return checkPublic(curve, point);
}

/** Four big-endian bytes. No field of a key reaches 256. */
function lengthOf(length: number): number[] {
  return [0, 0, 0, length];
}
