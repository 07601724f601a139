// What the key-file tests share: the stored files, OpenSSL, and a DER writer for files that no tool makes.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { CurveError } from 'binary-curves';
import { type ImportedKey, importKey, type KeyData } from 'binary-curves/keys';
import { expect } from 'vitest';
import { toHex } from '../../support/bytes.ts';
import { BUILT_CURVES } from '../../support/curves.ts';
import { ROOT } from '../../support/tools.ts';

export interface KeyInHex {
  curve: string;
  public: string;
  d?: string;
}

export const SECT_SPECS = BUILT_CURVES.filter(({ family }) => family !== 'gls');

export function stored(name: string): Buffer {
  return readFileSync(join(ROOT, 'test/vectors/keyfiles', name));
}

export const EXPECTED: Record<string, KeyInHex & { refuse?: string }> = JSON.parse(
  stored('expected.json').toString(),
);

export function storedKey(name: string): KeyInHex {
  const { curve, public: point, d } = EXPECTED[name] as KeyInHex;
  return { curve, public: point, d };
}

export function read(data: KeyData): KeyInHex {
  return inHex(importKey(data));
}

export function inHex({ curve, publicKey, secretKey }: ImportedKey): KeyInHex {
  return { curve: curve.name, public: toHex(publicKey), d: secretKey && toHex(secretKey) };
}

/** Expects a CurveError of this `CODE` or `CODE/reason`, and returns its message. */
export function expectRefusal(
  action: () => unknown,
  kind: string,
  words?: string | RegExp,
): string {
  let error: unknown;
  try {
    action();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(CurveError);
  const { code, reason, message } = error as CurveError;
  expect(reason ? `${code}/${reason}` : code, message).toBe(kind);
  if (words) expect(message).toMatch(words);
  return message;
}

export const text = (name: string) => stored(name).toString();
export const refuses = (data: KeyData, kind: string, words?: string | RegExp) =>
  expectRefusal(() => importKey(data), kind, words);
export const malformed = (data: KeyData, words?: string | RegExp) =>
  refuses(data, 'INVALID_KEY_FILE/malformed', words);

export function openssl(command: string, input?: string | Uint8Array, cwd?: string): Buffer {
  return execFileSync('openssl', command.split(' '), { input, cwd, stdio: 'pipe' });
}

/** One DER element. Strings are hex. */
export function der(tag: number, ...parts: (string | Uint8Array)[]): Buffer {
  const body = Buffer.concat(parts.map((p) => (typeof p === 'string' ? Buffer.from(p, 'hex') : p)));
  const size = Buffer.from(hex(BigInt(body.length)), 'hex');
  const length = body.length < 128 ? [...size] : [0x80 | size.length, ...size];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

export function hex(value: bigint, bytes = 0): string {
  const digits = value.toString(16);
  return digits.padStart(Math.max(2 * bytes, digits.length + (digits.length % 2)), '0');
}

export const sequence = (...parts: (string | Uint8Array)[]): Buffer => der(0x30, ...parts);
export const integer = (value: bigint | number): Buffer => der(0x02, hex(BigInt(value)));
export const K283 = '06052b81040010';
export const EC_PUBLIC_KEY = '06072a8648ce3d0201';

export function sec1(d: string, parameters?: string | Uint8Array, point?: string): Buffer {
  return sequence(
    integer(1),
    der(0x04, d),
    parameters ? der(0xa0, parameters) : '',
    point ? der(0xa1, der(0x03, '00', point)) : '',
  );
}

export function pkcs8(parameters: string | Uint8Array, inner: Uint8Array): Buffer {
  return sequence(integer(0), sequence(EC_PUBLIC_KEY, parameters), der(0x04, inner));
}

export function spki(parameters: string | Uint8Array, point: string): Buffer {
  return sequence(sequence(EC_PUBLIC_KEY, parameters), der(0x03, '00', point));
}

export function pem(label: string, bytes: Uint8Array): string {
  return `-----BEGIN ${label}-----\n${Buffer.from(bytes).toString('base64')}\n-----END ${label}-----\n`;
}

export function unpem(text: string | Buffer): Buffer {
  return Buffer.from(/-----\s([^-]+)-----END[^-]+-----\s*$/.exec(`${text}`)?.[1] ?? '', 'base64');
}

const utf16 = (text: string) => Buffer.from(text, 'utf16le');

/** The ways in which people save or paste a PEM file. None changes its key. */
export const RESAVED: Record<string, (text: string) => string | Uint8Array> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 from PowerShell': (text) => utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'UTF-16 big-endian': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16 with no BOM': utf16,
  'UTF-16 read as UTF-8': (text) => utf16(`\ufeff${text}`).toString(),
  'indented in YAML': (text) => `key: |\n${text.replace(/^/gm, '    ')}`,
  'indented with tabs': (text) => text.replace(/^/gm, '\t'),
  'indented with no-break spaces': (text) => text.replace(/^/gm, '\u00a0\u00a0'),
  'spaces at line ends': (text) => text.replaceAll('\n', '  \n'),
  'blank lines': (text) => text.replaceAll('\n', '\n\n'),
  'no last line break': (text) => text.trimEnd(),
  'spaces for line breaks': (text) => text.replaceAll('\n', ' '),
  'no line breaks': (text) => text.replaceAll('\n', ''),
  'folded at every space': (text) => text.replaceAll(' ', '\n  '),
  'no base64 padding': (text) => text.replaceAll('=', ''),
  'text before and after': (text) => `Schlüssel für Gerät 7:\n-----\n${text}-- \nsent by ops\n`,
  'Latin-1 text before': (text) => Buffer.from(`Gerät 7\n${text}`, 'latin1'),
  'text that starts like DER': (text) => `0 s:CN = device\n${text}`,
  'a .env line': (text) => `PORT=80\nKEY="${text.replaceAll('\n', '\\n')}"\nDEBUG=1\n`,
  'a .env line with CRLF': (text) => `KEY=${text.replaceAll('\n', '\\r\\n')}`,
  'JSON inside JSON': (text) => JSON.stringify(JSON.stringify({ key: text })),
  'JSON with escaped digits': (text) =>
    JSON.stringify(text)
      .replaceAll('/', '\\/')
      .replaceAll('+', '\\u002B')
      .replaceAll('=', '\\u003d'),
  'a C string': (text) => `const char key[] =\n${text.replace(/.+/g, '  "$&\\r\\n" \\')};`,
  'a C string with its NUL': (text) => Buffer.from(`${text}\0`),
  'a sum of strings': (text) =>
    `KEY = ${text.trim().replace(/.+/g, '"$&\\n"').replaceAll('\n', ' +\n')};`,
  'an array of lines': (text) => JSON.stringify(text.split('\n'), null, 2),
  'in a URL': (text) => encodeURIComponent(text),
  'in a URL twice': (text) => encodeURIComponent(encodeURIComponent(text)),
  'in a posted form': (text) => `${new URLSearchParams({ key: text })}`,
  'in XML': (text) => `<Key>${text.replaceAll('\n', '&#xD;&#10;').replaceAll('+', '&#43;')}</Key>`,
  'in HTML': (text) => text.replaceAll('\n', '<br />\n'),
  'in base64': (text) => Buffer.from(text).toString('base64'),
  'in hex': (text) => Buffer.from(text).toString('hex'),
  'pasted twice': (text) => text + text,
};

const base64 = (bytes: Buffer | string) => Buffer.from(bytes).toString('base64');
const hexList = (bytes: Buffer, prefix: string, joint: string) =>
  Array.from(bytes, (byte) => prefix + hex(BigInt(byte))).join(joint);

/** The ways in which people carry DER as text, or as another type. */
export const WRAPPED: Record<string, (bytes: Buffer) => KeyData> = {
  base64,
  'base64 as bytes': (bytes) => Buffer.from(`${base64(bytes)}\n`),
  'base64 in MIME lines': (bytes) => base64(bytes).replace(/.{76}/g, '$&\r\n'),
  'base64 in quotes': (bytes) => JSON.stringify(`${base64(bytes)}\n`).replaceAll('/', '\\/'),
  'base64 from PowerShell': (bytes) => utf16(`\ufeff${base64(bytes)}\r\n`),
  'base64 in a URL': (bytes) => encodeURIComponent(base64(bytes)),
  'base64 twice': (bytes) => base64(base64(bytes)),
  base64url: (bytes) => bytes.toString('base64url'),
  hex: (bytes) => bytes.toString('hex'),
  'hex in capitals, after 0x': (bytes) => `0x${bytes.toString('hex').toUpperCase()}\n`,
  'hex with a BOM': (bytes) => Buffer.from(`\ufeff${bytes.toString('hex')}\r\n`),
  'hex with colons': (bytes) => hexList(bytes, '', ':').replace(/.{45}/g, '$&\n    '),
  'hex with spaces': (bytes) => hexList(bytes, '', ' '),
  'hex from .NET': (bytes) => hexList(bytes, '', '-'),
  'hex escapes': (bytes) => `"${hexList(bytes, '\\x', '')}"`,
  'a C array': (bytes) => `unsigned char key[] = {\n  ${hexList(bytes, '0x', ', ')}\n};\n`,
  'a C array with short bytes': (bytes) =>
    `{${Array.from(bytes, (byte) => `0x${byte.toString(16)}`)}}`,
  'a binary string': (bytes) => atob(base64(bytes)),
  'an ArrayBuffer': (bytes) => new Uint8Array(bytes).buffer,
  'an ArrayBuffer of another realm': (bytes) =>
    runInNewContext(`Uint8Array.of(${[...bytes]}).buffer`),
  'a DataView': (bytes) => new DataView(Uint8Array.of(7, ...bytes, 7).buffer, 1, bytes.length),
};

/** A K-283 key as a JWK. */
export function jwkOf({ public: point, d }: KeyInHex) {
  const encode = (digits: string) => Buffer.from(digits, 'hex').toString('base64url');
  const [x, y] = [point.slice(2, 74), point.slice(74)].map(encode);
  return { kty: 'EC', crv: 'K-283', x, y, ...(d && { d: encode(d) }) };
}

/** Unsigned, since nothing verifies it. */
export function certificate(issuer: string, subject: string, point: string): Buffer {
  const [from, to] = [issuer, subject].map((name) => sequence(der(0x0c, Buffer.from(name))));
  const body = sequence(
    der(0xa0, integer(2)),
    integer(1),
    sequence(),
    from,
    sequence(),
    to,
    spki(K283, point),
  );
  return sequence(body, sequence(), der(0x03, '00'));
}

export function pkcs7(...certificates: Buffer[]): Buffer {
  const data = sequence('06092a864886f70d010701');
  const signed = sequence(integer(1), der(0x31), data, der(0xa0, ...certificates), der(0x31));
  return sequence('06092a864886f70d010702', der(0xa0, signed));
}
