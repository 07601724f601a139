// Signatures as DER: SEQUENCE { r INTEGER, s INTEGER } (SEC 1, section C.5). They are public.
// Bytes are moved one by one: a view of a short array costs more than all of them.
import { areEqual } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';

const SEQUENCE = 0x30;
const INTEGER = 0x02;
// Lengths from 128 up take a byte of their own after this one. No signature reaches 256.
const LONG_LENGTH = 0x81;

function pushInteger(der: number[], compact: Uint8Array, from: number, end: number): void {
  let start = from;
  while (start < end - 1 && compact[start] === 0) start++;
  const needsSign = (compact[start] as number) >= 0x80;
  der.push(INTEGER, end - start + Number(needsSign));
  if (needsSign) der.push(0);
  for (let i = start; i < end; i++) der.push(compact[i] as number);
}

/** Encodes r ‖ s. */
export function toDer(compact: Uint8Array): Bytes {
  const der = [SEQUENCE, 0];
  pushInteger(der, compact, 0, compact.length / 2);
  pushInteger(der, compact, compact.length / 2, compact.length);
  der[1] = der.length - 2;
  if (der[1] >= 0x80) der.splice(1, 0, LONG_LENGTH);
  return new Uint8Array(der);
}

/** r ‖ s at `width` bytes each, unless `der` is anything but the one encoding of such a pair. */
export function fromDer(der: Uint8Array, width: number): Bytes | undefined {
  const compact = new Uint8Array(2 * width);
  let position = der[1] === LONG_LENGTH ? 3 : 2;
  for (const end of [width, 2 * width]) {
    const length = der[position + 1] ?? 0;
    position += 2 + length;
    for (let i = Math.min(length, width); i > 0; i--) compact[end - i] = der[position - i] ?? 0;
  }
  // The reading above checks nothing. Encoding again checks tags, lengths, signs and padding at once.
  return areEqual(toDer(compact), der) ? compact : undefined;
}
