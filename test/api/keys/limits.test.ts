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
import { traceImports } from './trace.ts';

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

  it('decodes no value that it does not need', async () => {
    const withAttribute = (length: number) =>
      sequence(
        integer(0),
        sequence(EC_PUBLIC_KEY, K283),
        der(0x04, sec1(KEY.d)),
        der(0xa0, der(0x06, Buffer.alloc(length, 1)), der(0x18, 'ff')),
      );
    expect(read(withAttribute(60_000))).toEqual(KEY);
    const [short, long] = await traceImports([600, 60_000].map(withAttribute));
    expect(long).toEqual(short);
  });

  it('refuses deep nesting', () => {
    let nested = der(0x05);
    for (let depth = 0; depth < 40; depth++) nested = sequence(nested);
    malformed(pem('PUBLIC KEY', nested), 'nested');
    malformed(pkcs8(K283, nested), 'nested');
    malformed(Buffer.alloc(MIB, '3080', 'hex'), 'nested');
  });

  const fill = (piece: string) => (size: number) => piece.repeat(size / piece.length);
  const body = (piece: string) => (size: number) =>
    `-----BEGIN PRIVATE KEY-----${fill(piece)(size)}-----END PRIVATE KEY-----`;
  const FILES = Object.entries({
    dashes: fill('-'),
    'BEGIN lines': fill('-----BEGIN PUBLIC KEY-----'),
    'BEGIN lines of their own': fill('-----BEGIN PUBLIC KEY-----\n'),
    'unfinished BEGIN lines': fill('-----BEGIN A'),
    'an endless label': (size) => '-----BEGIN '.padEnd(size, ' '),
    'indented dashes': (size) => fill(' ')(size / 2) + fill('-----END A-----')(size / 2),
    'certificates of others': (size) => text('sec1.pem') + fill(text('spki.pem'))(size),
    'one key repeated': fill(text('sec1.pem')),
    backslashes: body('\\'),
    spaces: body(' '),
    headers: body('Proc-Type: '),
    base64: body('A'),
    quotes: body('" '),
    'a long OID': (size) => spki(der(0x06, Buffer.alloc(size, 0x81), '01'), '00'),
    'a long integer': (size) => sequence(der(0x02, Buffer.alloc(size, 1)), der(0x04, KEY.d)),
    'many elements': (size) => sequence(Buffer.alloc(size, '0500', 'hex')),
    'many structures': (size) => Buffer.alloc(size, '06012a', 'hex'),
    braces: fill('{'),
    hex: fill('30'),
    'percent escapes': fill('%25'),
    entities: fill('&#'),
    'SSH types': fill('ecdsa-sha2-a '),
    'SSH bodies': fill('a AAAA'),
    'nested JSON': (size) => `{"kty":${fill('[')(size / 2)}${fill(']')(size / 2)}}`,
  });

  it('does at most four times the work on a file four times as long', async () => {
    const files = FILES.flatMap(([, make]) => [make(3000), make(12_000)]);
    const steps = (await traceImports(files)).map((trace) => trace.steps);
    // Quadratic work would give 16.
    const ratios = FILES.map(([name], i) => [name, steps[2 * i + 1] / steps[2 * i]]);
    expect(ratios.filter(([, ratio]) => !(ratio < 4.5))).toEqual([]);
    expect(Math.max(...steps)).toBeGreaterThan(12_000);
    expect(Math.max(...steps)).toBeLessThan(12_000 * 1000);
  });
});
