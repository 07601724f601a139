// The codecs for secrets against Buffer's, and the reading of a pasted bare key.
import { describe, expect, it } from 'vitest';
import { decodeBase64, decodeHex, encodeBase64, encodeHex } from '../../../ts/src/keys/digits.ts';
import { unwrapBytes } from '../../../ts/src/keys/unwrap/pasted.ts';
import { seededBytes, toHex } from '../../support/bytes.ts';
import { hasTool } from '../../support/tools.ts';
import { openssl, stored, storedKey, WRAPPED } from './support.ts';

it('agrees with Buffer both ways', () => {
  const random = seededBytes('digits');
  for (const length of [...Array(20).keys(), 3000]) {
    const bytes = random(length);
    const textOf = (encoding) => Buffer.from(bytes).toString(encoding);
    expect(encodeHex(bytes)).toBe(textOf('hex'));
    expect(decodeHex(Buffer.from(textOf('hex').toUpperCase()))).toEqual(bytes);
    for (const alphabet of ['base64', 'base64url'] as const) {
      expect(encodeBase64(bytes, alphabet)).toBe(textOf(alphabet));
      expect(decodeBase64(Buffer.from(textOf(alphabet)))).toEqual(bytes);
    }
  }
});

it('takes the digits and no other byte', () => {
  const accepted = (decode, around: string) =>
    String.fromCharCode(
      ...[...Array(256).keys()].filter((code) => decode(Buffer.of(code, ...Buffer.from(around)))),
    );
  expect(accepted(decodeHex, '0')).toBe('0123456789ABCDEFabcdef');
  expect(accepted(decodeBase64, 'A==')).toBe(
    '+-/0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz',
  );
  for (const digits of ['A', 'AA=', 'AAA==', 'AAAA=', 'AA==AAAA', '=']) {
    expect(decodeBase64(Buffer.from(digits)), digits).toBeUndefined();
  }
});

describe('a pasted point', () => {
  const point = storedKey('spki.pem').public;
  const bytes = Buffer.from(point, 'hex');
  const replaced = (text: string, at: number, by: string) =>
    text.slice(0, at) + by + text.slice(at + 1);

  it.each([
    'base64',
    'base64 in quotes',
    'base64url',
    'hex in capitals, after 0x',
    'hex with colons',
    'hex with spaces',
    'hex from .NET',
    'hex escapes',
    'a C array',
    'a C array with short bytes',
  ])('is read as %s', (name) => {
    expect(toHex(unwrapBytes(WRAPPED[name](bytes)))).toBe(point);
  });

  it.skipIf(!hasTool('openssl'))('is read from what openssl prints', () => {
    for (const name of ['spki.pem', 'spki-explicit.pem']) {
      const dump = `${openssl('pkey -pubin -text -noout', stored(name))}`;
      for (const text of [dump, dump.replaceAll('\n', ' '), `"${dump}"`]) {
        expect(toHex(unwrapBytes(text))).toBe(storedKey(name).public);
      }
    }
  });

  it('is told its one slip', () => {
    for (const slip of ['g', 'O', 'x', '.', '/']) {
      for (const at of [2, 9, point.indexOf('0', 9) + 1, point.length - 1]) {
        expect(() => unwrapBytes(replaced(point, at, slip))).toThrow(`digit ${at + 1} is mistyped`);
      }
    }
    expect(() => unwrapBytes(`pub: ${point.slice(1)}`)).toThrow('odd number');
    expect(() => unwrapBytes(replaced(WRAPPED.base64(bytes), 8, '!'))).toThrow('character 9');
  });

  it.each(['', 'hello', 'no key', 'Is this a key? No, it is not, and never was.'])(
    'is not %j',
    (text) => expect(unwrapBytes(text)).toBeUndefined(),
  );
});
