// A public key as a line of authorized_keys (RFC 5656, section 3.1).

import type { Curve } from '../base/types.ts';
import { findCurve } from '../curve/lookup.ts';
import { malformed, unsupported } from './refusals.ts';
import type { PublicFields } from './structures.ts';
import { fromBase64, toBinaryString } from './text.ts';

const LINE = /\b(ecdsa-sha2-([\w.]{1,48})|ssh-(?:rsa|dss|ed25519))[ \t]+(AAAA[\w+/=]*)/;

export function holdsSshKey(text: string): boolean {
  return LINE.test(text);
}

/** Of several lines, the first counts. */
export function readSshKey(text: string, curves: readonly Curve[]): PublicFields {
  const [, type = '', curveName, base64 = ''] = LINE.exec(text) ?? [];
  if (!curveName) throw unsupported(`SSH's ${type}`);
  const curve = findCurve(curves, curveName);
  const blob = fromBase64(base64) ?? new Uint8Array();
  // Three strings, each after its length: the type, the curve and the point.
  const names = lengthOf(type.length) + type + lengthOf(curveName.length) + curveName;
  const point = blob.subarray(names.length + 4);
  if (toBinaryString(blob.subarray(0, names.length + 4)) !== names + lengthOf(point.length)) {
    throw malformed('its SSH key is cut short or damaged; copy the whole line');
  }
  return { curve, point };
}

/** Four big-endian bytes. No field of a key reaches 256. */
function lengthOf(length: number): string {
  return `\0\0\0${String.fromCharCode(length)}`;
}
