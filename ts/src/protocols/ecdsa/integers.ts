// The conversions of RFC 6979, section 2.3, on big-endian bytes. No branch depends on their values.
import type { Bytes } from '../../base/types.ts';

/** bits2int: the leftmost `bits` bits of `source` as an integer of ceil(bits / 8) bytes. */
export function leftmostBits(source: Uint8Array, bits: number): Bytes {
  const result = new Uint8Array(Math.ceil(bits / 8));
  if (source.length < result.length) {
    result.set(source, result.length - source.length);
    return result;
  }
  const shift = 8 * result.length - bits;
  let window = 0;
  for (let i = 0; i < result.length; i++) {
    window = ((window & 0xff) << 8) | (source[i] as number);
    result[i] = window >>> shift;
  }
  return result;
}

/** `value` mod `modulus`, for a value below twice the modulus and of the same width. */
export function reduceOnce(value: Uint8Array, modulus: Uint8Array): Bytes {
  const result = new Uint8Array(value.length);
  let borrow = 0;
  for (let i = value.length - 1; i >= 0; i--) {
    const difference = (value[i] as number) - (modulus[i] as number) + borrow;
    result[i] = difference;
    borrow = difference >> 8;
  }
  for (let i = 0; i < value.length; i++) {
    result[i] = ((value[i] as number) & borrow) | ((result[i] as number) & ~borrow);
  }
  return result;
}
