import type { Bytes } from './types.ts';

/** A fresh array, even of one part. It trusts each part's `length`. */
export function concatBytes(parts: readonly Uint8Array[]): Bytes {
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** For our own labels, which it turns into bytes sooner than a TextEncoder. */
export function asciiBytes(label: string): Bytes {
  const bytes = new Uint8Array(label.length);
  for (let i = 0; i < label.length; i++) bytes[i] = label.charCodeAt(i);
  return bytes;
}
