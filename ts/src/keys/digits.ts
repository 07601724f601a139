// Hex and base64 for secrets. The host's codecs look each digit up in a table; these compute it, and
// branch only on whether a character is white space or padding. No string is made but a result.
import { pinnedBytes, wipe, withSecrets } from '../base/secrets.ts';
import type { Bytes } from '../base/types.ts';

const SPACE = 0x20;
const PADDING = 0x3d;
/** Few enough for any engine's stack. */
const MAX_ARGUMENTS = 4096;

/** All ones if `low <= value <= high`, else zero. */
function within(value: number, low: number, high: number): number {
  return ((low - 1 - value) & (value - high - 1)) >> 31;
}

/** The value of a character in the run from `first` to `last` that starts at `base`, plus one. */
function rank(code: number, first: string, last: string, base: number): number {
  const low = first.charCodeAt(0);
  return within(code, low, last.charCodeAt(0)) & (code - low + base + 1);
}

/** The character for a value in that run, else zero. */
function codeIn(value: number, first: string, last: string, base: number): number {
  const low = first.charCodeAt(0);
  return within(value, base, base + last.charCodeAt(0) - low) & (value - base + low);
}

/** -1 for what is no digit. */
export function hexValue(code: number): number {
  return (rank(code, '0', '9', 0) | rank(code, 'a', 'f', 10) | rank(code, 'A', 'F', 10)) - 1;
}

/** In either alphabet, and -1 for what is no digit. */
export function base64Value(code: number): number {
  const common = rank(code, 'A', 'Z', 0) | rank(code, 'a', 'z', 26) | rank(code, '0', '9', 52);
  const standard = rank(code, '+', '+', 62) | rank(code, '/', '/', 63);
  const urlSafe = rank(code, '-', '-', 62) | rank(code, '_', '_', 63);
  return (common | standard | urlSafe) - 1;
}

function decode(
  digits: Uint8Array,
  width: number,
  valueOfDigit: (code: number) => number,
): Bytes | undefined {
  const count = digits.reduce((sum, code) => (code > SPACE ? sum + 1 : sum), 0);
  if ((count * width) % 8 >= width) return undefined;
  const bytes = pinnedBytes((count * width) >> 3);
  let [bits, bitCount, length, invalid] = [0, 0, 0, 0];
  for (let i = 0; i < digits.length; i++) {
    const code = digits[i] as number;
    if (code <= SPACE) continue;
    const value = valueOfDigit(code);
    invalid |= value;
    bits = ((bits << width) | value) & 0xffff;
    bitCount += width;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes[length++] = bits >> bitCount;
  }
  if (invalid >= 0) return bytes;
  wipe(bytes);
  return undefined;
}

/** `digits` is ASCII, in either case, and may have white space. The caller wipes the result. */
export function decodeHex(digits: Uint8Array): Bytes | undefined {
  return decode(digits, 4, hexValue);
}

/** As `decodeHex`, in either alphabet, padded or not. */
export function decodeBase64(digits: Uint8Array): Bytes | undefined {
  let [end, padding] = [digits.length, 0];
  for (; end > 0; end--) {
    const code = digits[end - 1] as number;
    if (code === PADDING) padding++;
    else if (code > SPACE) break;
  }
  const bytes = decode(digits.subarray(0, end), 6, base64Value);
  if (!bytes || padding === 0 || (padding < 3 && (bytes.length + padding) % 3 === 0)) return bytes;
  wipe(bytes);
  return undefined;
}

function encode(bytes: Uint8Array, width: number, digitOf: (value: number) => number): string {
  return withSecrets((hold) => {
    const digits = hold(pinnedBytes(Math.ceil((8 * bytes.length) / width)));
    for (let i = 0; i < digits.length; i++) {
      const at = (i * width) >> 3;
      const pair = ((bytes[at] as number) << 8) | (bytes[at + 1] ?? 0);
      digits[i] = digitOf((pair >> (16 - width - ((i * width) & 7))) & ((1 << width) - 1));
    }
    // Not TextDecoder, whose time in Chromium depends on the characters.
    let text = '';
    for (let at = 0; at < digits.length; at += MAX_ARGUMENTS) {
      text += Reflect.apply(
        String.fromCharCode,
        undefined,
        digits.subarray(at, at + MAX_ARGUMENTS),
      );
    }
    return text;
  });
}

export function encodeHex(bytes: Uint8Array): string {
  return encode(bytes, 4, (value) => codeIn(value, '0', '9', 0) | codeIn(value, 'a', 'f', 10));
}

/** 'base64' is padded, and 'base64url' is not. */
export function encodeBase64(bytes: Uint8Array, alphabet: 'base64' | 'base64url'): string {
  const [plus, slash] = alphabet === 'base64' ? ['+', '/'] : ['-', '_'];
  const digits = encode(
    bytes,
    6,
    (value) =>
      codeIn(value, 'A', 'Z', 0) |
      codeIn(value, 'a', 'z', 26) |
      codeIn(value, '0', '9', 52) |
      codeIn(value, plus, plus, 62) |
      codeIn(value, slash, slash, 63),
  );
  return alphabet === 'base64' ? digits.padEnd(4 * Math.ceil(digits.length / 4), '=') : digits;
}

export function toBigInt(publicInteger: Uint8Array): bigint {
  return BigInt(`0x0${encodeHex(publicInteger)}`);
}
