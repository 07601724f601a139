// Names a file that is in no form that we read, and the way out.
import type { Hold } from '../../base/secrets.ts';
import { base64Value } from '../digits.ts';
import { hexDigits, hexFault } from './hex-text.ts';
import { base64Digits, toAscii, undoEscapes } from './layout.ts';
import { codeOf, contains, hasAt, isAmong, isBlank, skipBlanks } from './scan.ts';

const RAW_KEYS = 'Raw keys need no import: pass their bytes to the curve';
const KEYTOOL = 'export the key with keytool';

/** Fewer than any key has. Most words are valid base64. */
export const MIN_BASE64_DIGITS = 28;

/** By their first bytes. */
const BINARY_FORMS = [
  ['\xfe\xed\xfe\xed', `a Java keystore; ${KEYTOOL}`],
  ['\xce\xce\xce\xce', `a Java keystore; ${KEYTOOL}`],
  // A version, and the length of a salt.
  ['\0\0\0\x01\0\0\0\x14', `a BKS or UBER keystore of Bouncy Castle; ${KEYTOOL}`],
  ['\0\0\0\x02\0\0\0\x14', `a BKS keystore of Bouncy Castle; ${KEYTOOL}`],
  ['PK\x03\x04', 'a zip archive; unpack it first'],
  ['\x1f\x8b\x08', 'compressed with gzip; unpack it first'],
] as const;

const DAMAGED_PEM =
  'PEM with a damaged BEGIN line, which needs capitals and five plain dashes on each side';
const DUMP = 'what openssl -text prints; pass the key file itself, or leave out -noout';

/** By a word in them. */
const TEXT_FORMS = [
  [
    'PuTTY-User-Key-File',
    'a PuTTY key, and PuTTY has no binary curves; check that it is the right file',
  ],
  [
    'BEGIN SSH2',
    'an SSH2 key file; pass its base64 on one line, after "ecdsa-sha2-", its curve and a space',
  ],
  ['BEGIN ', DAMAGED_PEM],
  ['-Begin ', DAMAGED_PEM],
  ['-begin ', DAMAGED_PEM],
  ['priv:', DUMP],
  ['pub:', DUMP],
] as const;

export function whyUnreadable(file: Uint8Array, isText: boolean, hold: Hold): string {
  // The start is enough to tell.
  const start = file.subarray(0, 4096);
  const form =
    BINARY_FORMS.find(([first]) => hasAt(start, 0, first))?.[1] ??
    (isText || isPrintable(start) ? textForm(toAscii(start, hold), hold) : undefined);
  if (form) return `it is ${form}`;
  return isText
    ? "it has no -----BEGIN line. Pass a key file's content, not its path, and read DER as bytes, not as text"
    : `it is neither DER nor text with a -----BEGIN line. ${RAW_KEYS}`;
}

/** Nearly all of it, in UTF-8 or UTF-16: a word processor's dashes are not, nor is most of a raw key. */
function isPrintable(bytes: Uint8Array): boolean {
  const others = bytes.reduce((count, code) => count + (code >> 7), 0);
  const hasControls = bytes.some((code) => code < 0x20 && !isAmong(code, '\0\t\n\v\f\r'));
  return !hasControls && others <= 3 + bytes.length / 4;
}

function textForm(text: Uint8Array, hold: Hold): string | undefined {
  const first = skipBlanks(text, 0);
  if (first === text.length) return 'empty';
  const named = TEXT_FORMS.find(([word]) => contains(text, word));
  if (named) return named[1];
  if (hasAt(text, first, '<')) {
    return 'XML or HTML with no PEM in it; pass the text of the element that holds the key';
  }
  if (isAmong(text[first], '{[') && isAmong(text[skipBlanks(text, first + 1)], '"{')) {
    return 'JSON, but no JWK; pass the field that holds the key';
  }
  const plain = undoEscapes(text, hold);
  if (base64Digits(plain, hold).length < MIN_BASE64_DIGITS) return undefined;
  const hex = hexDigits(plain, hold);
  if (hex) return hexFault(hex) ?? `hex, but not of a key file. ${RAW_KEYS}`;
  if (text.every((code) => base64Value(code) >= 0 || isBlank(code) || code === codeOf('='))) {
    return `base64, but not of a key file, or a path. ${RAW_KEYS}`;
  }
  return undefined;
}
