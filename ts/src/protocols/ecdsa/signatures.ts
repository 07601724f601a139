// The forms of a signature, which is public. The core's is compact: r ‖ s, each as wide as n.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { Bytes, CurveInfo } from '../../base/types.ts';
import { fromDer } from './der.ts';

/** Some devices and cards write r and s at the field's width, a byte more on K-233 and K-409. */
function fromFieldWidth({ fieldBytes, scalarBytes }: CurveInfo, bytes: Bytes): Bytes | undefined {
  const padding = fieldBytes - scalarBytes;
  if (padding <= 0 || bytes.length !== 2 * fieldBytes) return undefined;
  const isPadding = (i: number) => i % fieldBytes < padding;
  if (bytes.some((byte, i) => isPadding(i) && byte !== 0)) return undefined;
  return bytes.filter((_, i) => !isPadding(i));
}

/** Every compact signature that `bytes` can stand for. Short DER can be as long as r ‖ s. */
export function readingsOf(info: CurveInfo, bytes: Bytes, format: string): Bytes[] {
  const readings = [
    format !== 'compact' && fromDer(bytes, info.scalarBytes),
    format !== 'der' && bytes.length === 2 * info.scalarBytes && bytes,
    format === 'any' && fromFieldWidth(info, bytes),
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
