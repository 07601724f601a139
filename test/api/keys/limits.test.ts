// No file within the limits takes long. bench/key-files.ts has the times.
import { k283 } from 'binary-curves';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  der,
  EC_PUBLIC_KEY,
  integer,
  K283,
  malformed,
  pem,
  pkcs8,
  read,
  refuses,
  sec1,
  sequence,
  spki,
  storedKey,
  text,
} from './support.ts';

const MIB = 1024 * 1024;
const KEY = storedKey('sec1.pem') as Required<ReturnType<typeof storedKey>>;

describe('limits', () => {
  it('reads 1 MiB and refuses one byte more', () => {
    const full = text('sec1.pem').padStart(MIB, '\n');
    expect(read(full)).toEqual(KEY);
    for (const data of [`${full}\n`, new Uint8Array(MIB + 1), `é${full.slice(1)}`]) {
      refuses(data, 'INVALID_KEY_FILE/too-large');
    }
  });

  it('reads a long parameters block once for many keys', () => {
    const parameters = pem('EC PARAMETERS', Buffer.from(K283, 'hex'));
    const long = parameters.replace('\n', '\\n'.repeat(MIB / 4));
    expect(read(long + pem('EC PRIVATE KEY', sec1(KEY.d)).repeat(4000))).toEqual(KEY);
  });

  it('multiplies a repeated key once, and refuses over 16 spellings of it', () => {
    const key = pem('PRIVATE KEY', sec1(KEY.d, K283));
    const spellings = (count: number) =>
      Array.from({ length: count }, (_, i) => key.replace('\n', '\n'.repeat(i + 1))).join('');
    const multiply = vi.spyOn(k283, 'getPublicKey');
    onTestFinished(() => multiply.mockRestore());
    expect(read(key.repeat(6000))).toEqual(KEY);
    expect(multiply).toHaveBeenCalledTimes(1);
    expect(read(spellings(16))).toEqual(KEY);
    malformed(spellings(17), 'over 16 private keys');
    expect(multiply).toHaveBeenCalledTimes(17);
  });

  it('decodes no value that it does not need', () => {
    const attributes = der(0xa0, der(0x06, Buffer.alloc(60000, 1)), der(0x18, 'ff'));
    const key = sequence(
      integer(0),
      sequence(EC_PUBLIC_KEY, K283),
      der(0x04, sec1(KEY.d)),
      attributes,
    );
    expect(read(key)).toEqual(KEY);
  });

  it('refuses deep nesting', () => {
    let nested = der(0x05);
    for (let depth = 0; depth < 40; depth++) nested = sequence(nested);
    malformed(pem('PUBLIC KEY', nested), 'nested');
    malformed(pkcs8(K283, nested), 'nested');
    malformed(Buffer.alloc(MIB, '3080', 'hex'), 'nested');
  });

  // In quadratic time, each of these would run for minutes.
  const body = (filler: string) =>
    `-----BEGIN PRIVATE KEY-----${filler.repeat((MIB - 99) / filler.length)}-----END PRIVATE KEY-----`;
  it.each([
    ['dashes', '-'.repeat(MIB)],
    ['BEGIN lines', '-----BEGIN PUBLIC KEY-----'.repeat(40000)],
    ['unfinished BEGIN lines', '-----BEGIN A'.repeat(80000)],
    ['an endless label', '-----BEGIN '.padEnd(MIB, ' ')],
    ['backslashes', body('\\')],
    ['spaces', body(' ')],
    ['headers', body('Proc-Type: ')],
    ['base64', body('A')],
    ['a long OID', spki(der(0x06, Buffer.alloc(60000, 0x81), '01'), '00')],
    ['a long integer', sequence(der(0x02, Buffer.alloc(60000, 1)), der(0x04, KEY.d))],
    ['many elements', sequence(Buffer.alloc(60000, '0500', 'hex'))],
    ['quotes', body('" ')],
    ['braces', '{'.repeat(MIB)],
    ['hex', '30'.repeat(MIB / 2)],
    ['percent escapes', '%25'.repeat(MIB / 4)],
    ['entities', '&#'.repeat(MIB / 2)],
    ['SSH types', 'ecdsa-sha2-a '.repeat(80000)],
    ['nested JSON', `{"kty":${'['.repeat(500000)}${']'.repeat(500000)}}`],
    ['many structures', Buffer.alloc(MIB, '06012a', 'hex')],
  ])('gets through %s', (_, data) => {
    malformed(data);
  });
});
