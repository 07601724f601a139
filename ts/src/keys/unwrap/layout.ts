// Undoes what editors, shells, URLs and source code do to text. Each result is held for wiping.
import { type Hold, pinnedBytes } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { hexValue } from '../digits.ts';
import { codeOf, hasAt, isAmong, isBlank, skipBlanks } from './scan.ts';

const SPACE = 0x20;
export const QUOTES = '"\'`';

/** The characters of PEM that get escaped. In JSON, .NET escapes the plus and Gson the equals sign. */
const ESCAPABLE = '\n\r\t +/=-:,';
/** A line break or tab as JSON and .env files write it, or as HTML does. */
const ESCAPED_SPACES = ['\\n', '\\r', '\\t', '<br>', '<br/>', '<br />'];
/** Of URLs and XML, applied once or twice, and of JSON: start, radix, most digits, end. */
const NUMERIC_ESCAPES = [
  ['%25', 16, 2, ''],
  ['%', 16, 2, ''],
  ['\\u00', 16, 2, ''],
  ['&#x', 16, 5, ';'],
  ['&#', 10, 5, ';'],
  ['&amp;#x', 16, 5, ';'],
  ['&amp;#', 10, 5, ';'],
] as const;

/**
 * Every text form of a key is ASCII. Without its NUL bytes, UTF-16 of either order is too, and the
 * rest (a byte order mark, a no-break space, a comment) may as well be a space, in any encoding.
 */
export function toAscii(file: Uint8Array, hold: Hold): Bytes {
  const text = hold(pinnedBytes(file.length));
  let length = 0;
  for (let at = 0; at < file.length; at++) {
    const code = file[at] as number;
    if (code !== 0) text[length++] = code < 0x80 ? code : SPACE;
  }
  return text.subarray(0, length);
}

/** An escaped line break becomes a space, so that only the file's own lines count as lines. */
export function undoEscapes(text: Uint8Array, hold: Hold): Bytes {
  const plain = hold(pinnedBytes(text.length));
  let length = 0;
  for (let at = 0; at < text.length; ) {
    const escaped = isAmong(text[at], '%&\\<') && escapeAt(text, at);
    plain[length++] = escaped ? Math.max(escaped.code, SPACE) : (text[at] as number);
    at = escaped ? escaped.end : at + 1;
  }
  return plain.subarray(0, length);
}

function escapeAt(text: Uint8Array, at: number): { code: number; end: number } | undefined {
  const space = ESCAPED_SPACES.find((word) => hasAt(text, at, word));
  if (space) return { code: SPACE, end: at + space.length };
  for (const [start, radix, most, last] of NUMERIC_ESCAPES) {
    if (!hasAt(text, at, start)) continue;
    let code = 0;
    let end = at + start.length;
    for (const limit = end + most; end < limit && hexValue(text[end] ?? 0) >= 0; end++) {
      code = code * radix + hexValue(text[end] as number);
    }
    if (isAmong(code, ESCAPABLE) && hasAt(text, end, last)) return { code, end: end + last.length };
  }
  return undefined;
}

/** Without white space, the quotes and joints of string literals, and backslashes, as in PHP's `\/`. */
export function base64Digits(text: Uint8Array, hold: Hold): Bytes {
  const digits = hold(pinnedBytes(text.length));
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text[at] as number;
    if (isAmong(code, QUOTES)) at = endOfJoint(text, at);
    else if (!isBlank(code) && code !== codeOf('\\')) digits[length++] = code;
  }
  return digits.subarray(0, length);
}

/** Where source code joins or lists two string literals, the second one's quote. Else `quote`. */
function endOfJoint(text: Uint8Array, quote: number): number {
  const operator = skipBlanks(text, quote + 1);
  const next = skipBlanks(text, operator + 1);
  return isAmong(text[operator], '+.,&') & isAmong(text[next], QUOTES) ? next : quote;
}
