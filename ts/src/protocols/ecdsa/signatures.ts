// The forms of a signature, which is public. The core's is compact: r ‖ s, each as wide as n.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { byteLength, copyBytes } from '../../base/arguments.ts';
import type { Bytes, CurveInfo } from '../../base/types.ts';
import { fromDer, toDer } from './der.ts';

export type Format = 'compact' | 'field' | 'der' | 'any';

/** DER's tags, lengths and signs take at most this many bytes. */
const DER_OVERHEAD = 9;

/** Some devices and cards write r and s at the field's width, a byte more on K-233 and K-409. */
function toFieldWidth({ fieldBytes, scalarBytes }: CurveInfo, compact: Bytes): Bytes {
  const bytes = new Uint8Array(2 * fieldBytes);
  bytes.set(compact.subarray(0, scalarBytes), fieldBytes - scalarBytes);
  bytes.set(compact.subarray(scalarBytes), 2 * fieldBytes - scalarBytes);
  return bytes;
}

function fromFieldWidth({ fieldBytes, scalarBytes }: CurveInfo, bytes: Bytes): Bytes | undefined {
  if (bytes.length !== 2 * fieldBytes) return undefined;
  const isPadding = (i: number) => i % fieldBytes < fieldBytes - scalarBytes;
  if (bytes.some((byte, i) => isPadding(i) && byte !== 0)) return undefined;
  return bytes.filter((_, i) => !isPadding(i));
}

export function encode(info: CurveInfo, compact: Bytes, format: Format): Bytes {
  if (format === 'der') return toDer(compact);
  return format === 'field' ? toFieldWidth(info, compact) : compact;
}

/** Every compact signature that `signature` can stand for. Short DER can be as long as r ‖ s. */
export function readingsOf(info: CurveInfo, signature: Uint8Array, format: Format): Bytes[] {
  if (byteLength(signature) > 2 * info.fieldBytes + DER_OVERHEAD) return [];
  const bytes = copyBytes(signature);
  const isCompact = bytes.length === 2 * info.scalarBytes;
  const isAny = format === 'any';
  const readings = [
    (isAny || format === 'der') && fromDer(bytes, info.scalarBytes),
    (isAny || format === 'compact') && isCompact && bytes,
    (isAny ? !isCompact : format === 'field') && fromFieldWidth(info, bytes),
  ];
  return readings.filter((reading): reading is Bytes => Boolean(reading));
}

/** n - s, if that is the lower of the two. */
function lowerS({ order, scalarBytes }: CurveInfo, compact: Bytes): bigint | undefined {
  const s = BigInt(`0x${bytesToHex(compact.subarray(scalarBytes))}`);
  const negative = BigInt(`0x${order}`) - s;
  return negative < s ? negative : undefined;
}

export function hasLowS(info: CurveInfo, compact: Bytes): boolean {
  return lowerS(info, compact) === undefined;
}

/** Replaces a high s, which must be below n, by n - s. */
export function makeSLow(info: CurveInfo, compact: Bytes): void {
  const hex = lowerS(info, compact)?.toString(16);
  if (hex) compact.set(hexToBytes(hex.padStart(2 * info.scalarBytes, '0')), info.scalarBytes);
}
