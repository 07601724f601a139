// Between text and bytes, with no TextDecoder or TextEncoder, which Jest's jsdom lacks.
// Every repetition in a pattern here is bounded or cannot backtrack, which keeps time linear.
import type { Bytes } from '../base/types.ts';

/** Few enough arguments for any engine's stack. */
const CHUNK = 4096;

/** The characters of PEM that get escaped. In JSON, .NET escapes the plus and Gson the equals sign. */
const ESCAPABLE = '\n\r\t +/=-:,';
/** A line break or tab as JSON and .env files write it, escaped once or twice, or as HTML does. */
const ESCAPED_SPACE = /\\{1,2}[nrt]|<br ?\/?>/g;
/** Where source code joins two string literals, or lists them. */
const JOINT = /["'`]\s*[+.,&]\s*["'`]/g;
/** White space, the quotes and backslashes of a string continued over lines, and PHP's `\/`. */
const LAYOUT = ' \t\n\v\f\r"\'`\\';
/** What dumps and array literals put around hex digits. */
const HEX_LAYOUT = `${LAYOUT}:,[]-`;

/** One character for each byte. */
export function toBinaryString(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + CHUNK));
  }
  return text;
}

export function fromBinaryString(text: string): Bytes {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Every text form of a key is ASCII. Without its NUL bytes, UTF-16 of either order is too, and the
 * rest (a byte order mark, a no-break space, a comment) may as well be a space, in any encoding.
 */
export function toAscii(text: string): string {
  return mapCodes(text, (code) => (code < 0x80 ? code : 0x20));
}

/** Drops the characters that `map` makes 0. Where most match, a pattern is many times slower. */
function mapCodes(text: string, map: (code: number) => number): string {
  const codes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = map(text.charCodeAt(i));
    if (code !== 0) codes[length++] = code;
  }
  const mapped = toBinaryString(codes.subarray(0, length));
  codes.fill(0);
  return mapped;
}

/** Drops `unwanted`, and replaces each of `from` with its match in `to`. */
function translate(text: string, unwanted: string, from = '', to = ''): string {
  const table = new Uint8Array(0x80).map((_, code) => code);
  for (const code of fromBinaryString(unwanted)) table[code] = 0;
  for (const [i, code] of fromBinaryString(from).entries()) table[code] = to.charCodeAt(i);
  return mapCodes(text, (code) => table[code] ?? code);
}

/**
 * Undoes the numeric escapes of URLs and XML, applied once or twice, and of JSON. A pass for each
 * character is several times faster on a long file than one pass that calls a function.
 */
export function undoEscapes(text: string): string {
  if (!/%|&#|&amp;|\\u/.test(text)) return text;
  return [...ESCAPABLE].reduce((partly, character) => {
    const code = character.charCodeAt(0);
    const hex = code.toString(16);
    const byte = hex.padStart(2, '0');
    const pattern = `%(?:25)?${byte}|&(?:amp;)?#(?:x0{0,3}${hex}|0{0,3}${code});|\\\\u00${byte}`;
    return partly.replace(new RegExp(pattern, 'gi'), character);
  }, text);
}

/** Either alphabet, padded or not, laid out as editors, shells and source code lay it out. */
export function fromBase64(text: string): Bytes | undefined {
  const joined = text.replace(ESCAPED_SPACE, '').replace(JOINT, '');
  const digits = translate(joined, LAYOUT, '-_', '+/');
  try {
    return fromBinaryString(atob(digits));
  } catch {
    return undefined;
  }
}

/** Plain, with separators, or as the initialiser of a C array. */
export function fromHex(text: string): Bytes | undefined {
  const listed = /\{([^{}]*)\}/.exec(text)?.[1] ?? text;
  const digits = translate(listed.replace(ESCAPED_SPACE, '').replace(/[0\\]x/gi, ''), HEX_LAYOUT);
  if (digits.length % 2 !== 0 || /[^\da-f]/i.test(digits)) return undefined;
  return new Uint8Array(digits.length / 2).map((_, i) =>
    Number.parseInt(digits.slice(2 * i, 2 * i + 2), 16),
  );
}
