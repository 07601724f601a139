// Signatures as DER: SEQUENCE { r INTEGER, s INTEGER } (SEC 1, section C.5). They are public.
import type { Bytes } from '../../base/types.ts';

const SEQUENCE = 0x30;
const INTEGER = 0x02;
// Lengths from 128 up take a byte of their own after this one. No signature reaches 256.
const LONG_LENGTH = 0x81;

function encodeInteger(value: Uint8Array): number[] {
  const content = [0, ...value];
  while (content[0] === 0 && content.length > 1 && (content[1] as number) < 0x80) content.shift();
  return [INTEGER, content.length, ...content];
}

/** Encodes r ‖ s. */
export function toDer(compact: Uint8Array): Bytes {
  const width = compact.length / 2;
  const body = [
    ...encodeInteger(compact.subarray(0, width)),
    ...encodeInteger(compact.subarray(width)),
  ];
  const header = body.length < 0x80 ? [SEQUENCE] : [SEQUENCE, LONG_LENGTH];
  return new Uint8Array([...header, body.length, ...body]);
}

/** r ‖ s at `width` bytes each, unless `der` is anything but the one encoding of such a pair. */
export function fromDer(der: Uint8Array, width: number): Bytes | undefined {
  const compact = new Uint8Array(2 * width);
  let position = der[1] === LONG_LENGTH ? 3 : 2;
  for (const end of [width, 2 * width]) {
    const start = position + 2;
    position = start + (der[position + 1] ?? 0);
    const digits = der.subarray(Math.max(start, position - width), position);
    compact.set(digits, end - digits.length);
  }
  // The reading above checks nothing. Encoding again checks tags, lengths, signs and padding at once.
  const canonical = toDer(compact);
  const isCanonical = canonical.length === der.length && canonical.every((v, i) => v === der[i]);
  return isCanonical ? compact : undefined;
}
