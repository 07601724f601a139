// Hex as people write it: plain, with separators, or as the initialiser of a C array.
import { type Hold, pinnedBytes } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { hexValue } from '../digits.ts';
import { QUOTES } from './layout.ts';
import { codeOf, isAmong, isBlank } from './scan.ts';

const SEPARATORS = `${QUOTES}\\:,[]-`;
const ZERO = 0x30;
/** With more strays than this, text is not mistyped hex but something else. */
export const MAX_TYPOS = 2;
/** Fewer than any key has. */
const MIN_DIGITS = 40;

const isHexDigit = (code: number | undefined): boolean => hexValue(code ?? 0) >= 0;

/** The digits, and any mistyped ones among them. Undefined if the text is not meant as hex. */
export function hexDigits(whole: Uint8Array, hold: Hold): Bytes | undefined {
  const text = withinBraces(whole);
  // Counted with no branch, since the text may be the base64 of a key.
  let strays = 0;
  for (const code of text) {
    if (!isBlank(code)) strays += (hexValue(code) >>> 31) & ~isAmong(code, `${SEPARATORS}xX`);
  }
  if (strays > MAX_TYPOS) return undefined;

  const digits = hold(pinnedBytes(text.length));
  let length = 0;
  let hasPrefixes = false;
  for (let at = 0; at < text.length; at++) {
    const code = text[at] as number;
    // Unless the first byte has a prefix, an x is a slip.
    if (isAmong(code, 'xX') && isAmong(text[at - 1], '0\\') && (hasPrefixes || length <= 1)) {
      hasPrefixes = true;
      if (text[at - 1] === ZERO) length--;
      if (isHexDigit(text[at + 1]) && !isHexDigit(text[at + 2])) digits[length++] = ZERO;
    } else if (!isBlank(code) && !isAmong(code, SEPARATORS)) digits[length++] = code;
  }
  return digits.subarray(0, length);
}

function withinBraces(text: Uint8Array): Uint8Array {
  const close = text.indexOf(codeOf('}'));
  const open = close < 0 ? -1 : text.lastIndexOf(codeOf('{'), close);
  return open < 0 ? text : text.subarray(open + 1, close);
}

/** What is wrong with digits that are enough for a key. It goes on from the words "it is". */
export function hexFault(digits: Uint8Array): string | undefined {
  if (digits.length < MIN_DIGITS) return undefined;
  const stray = digits.findIndex((code) => !isHexDigit(code));
  if (stray >= 0) return `hex, but digit ${stray + 1} is mistyped: it is not 0-9 or a-f`;
  if (digits.length % 2 === 0) return undefined;
  return 'hex with an odd number of digits, so one is missing or extra';
}
