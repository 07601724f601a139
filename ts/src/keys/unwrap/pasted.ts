// The bytes of a bare key that a person pasted, which names no curve and so is no key file.
import { CurveError } from '../../base/errors.ts';
import { withSecrets } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { base64Value, decodeBase64, decodeHex } from '../digits.ts';
import { hexDigits, hexFault, MAX_TYPOS } from './hex-text.ts';
import { fileOf } from './input.ts';
import { base64Digits, toAscii, undoEscapes } from './layout.ts';
import { codeOf, find } from './scan.ts';
import { MIN_BASE64_DIGITS } from './unreadable.ts';

/** What `openssl pkey -text` prints after the point. */
const AFTER_POINT = ['ASN1 OID', 'NIST CURVE', 'Field Type'];

/**
 * Reads hex or base64 in any layout, or the lines under "pub:" in what `openssl -text` prints.
 * Undefined if the text is none of these.
 *
 * @throws {CurveError} INVALID_PUBLIC_KEY if it is one of them but mistyped.
 */
export function unwrapBytes(pasted: string): Bytes | undefined {
  return withSecrets((hold) => {
    const text = underPub(undoEscapes(toAscii(fileOf(pasted, hold).file, hold), hold));
    const hex = hexDigits(text, hold);
    const digits = hex ?? base64Digits(text, hold);
    const bytes = hex ? decodeHex(hex) : decodeBase64(digits);
    if (!hex && digits.length < MIN_BASE64_DIGITS) return undefined;
    if (bytes) return bytes.length > 0 ? bytes : undefined;
    const fault = hex ? hexFault(hex) : base64Fault(digits);
    if (fault) throw new CurveError('INVALID_PUBLIC_KEY', `It is ${fault}.`, 'malformed');
    return undefined;
  });
}

function underPub(text: Uint8Array): Uint8Array {
  const start = find(text, 'pub:');
  if (start < 0) return text;
  const ends = AFTER_POINT.map((word) => find(text, word, start)).filter((at) => at >= 0);
  return text.subarray(start + 'pub:'.length, Math.min(text.length, ...ends));
}

function base64Fault(digits: Uint8Array): string | undefined {
  const isStray = (code: number) => base64Value(code) < 0 && code !== codeOf('=');
  const strays = digits.reduce((count, code) => count + Number(isStray(code)), 0);
  if (strays > MAX_TYPOS) return undefined;
  if (strays === 0) return 'base64 with a character missing or extra';
  return `base64, but character ${digits.findIndex(isStray) + 1} is mistyped`;
}
