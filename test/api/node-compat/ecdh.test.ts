// Runs the same calls on node:crypto and on node-compat, and compares results and errors.
import * as node from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { getCurve, gls254 } from 'binary-curves';
import compatDefault, * as compat from 'binary-curves/node-compat';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { seededBytes } from '../../support/bytes.ts';
import { SECT_TARGETS } from '../../support/curves.ts';
import { generated } from '../../support/vectors.ts';
import { hex, SECT_SPECS } from '../keys/support.ts';

type Call = [method: string, ...args: unknown[]];

const LOSSLESS = ['hex', 'HEX', 'base64', 'base64url', 'latin1', 'binary'] as BufferEncoding[];
const ENCODINGS = [
  ...LOSSLESS,
  ...['utf8', 'utf-8', 'ascii', 'ucs2', 'utf-16le', 'buffer', '', 'base32', null, undefined, 5],
];
const FORMATS = [undefined, null, '', 'uncompressed', 'compressed', 'hybrid', 'Compressed', 2];
const NodeBuffer = Buffer;

function withoutGlobalBuffer<T>(action: () => T): T {
  const descriptor = Object.getOwnPropertyDescriptor(globalThis, 'Buffer') as PropertyDescriptor;
  Reflect.deleteProperty(globalThis, 'Buffer');
  try {
    return action();
  } finally {
    Object.defineProperty(globalThis, 'Buffer', descriptor);
  }
}

function observe(action: () => unknown, self?: unknown): unknown {
  try {
    const result = action();
    if (result instanceof Uint8Array) return { buffer: (result as Buffer).toString('hex') };
    return result === self ? 'this' : result;
  } catch (error) {
    const { name, code, message } = error as NodeJS.ErrnoException;
    // Node goes on to print the argument, which may be a key.
    return { name, code, message: message.replace(/ Received .*/s, '') };
  }
}

function transcript(library: typeof node | typeof compat, name: string, calls: Call[]): unknown[] {
  const ecdh = library.createECDH(name);
  return calls.map(([method, ...args]) => {
    const target = method === 'convertKey' ? library.ECDH : ecdh;
    const seen = observe(() => Reflect.apply(Reflect.get(target, method), target, args), ecdh);
    return library === node && method === 'computeSecret' ? asInNode20(seen, ecdh) : seen;
  });
}

/** With no key at all, Node 20 refuses the pair, as we do. Node 26 goes on, and fails later. */
function asInNode20(seen: unknown, ecdh: { getPublicKey(): unknown }): unknown {
  const hasKey = 'buffer' in Object(observe(() => ecdh.getPublicKey()));
  const failedLater = /OPERATION_FAILED|INVALID_PUBLIC_KEY/.test(Object(seen).code);
  if (hasKey || !failedLater) return seen;
  return { name: 'RangeError', code: 'ERR_CRYPTO_INVALID_KEYPAIR', message: 'Invalid key pair' };
}

function expectSame(name: string, calls: Call[]): void {
  const expected = transcript(node, name, calls);
  expect(transcript(compat, name, calls)).toEqual(expected);
  expect(withoutGlobalBuffer(() => transcript(compat, name, calls))).toEqual(expected);
}

function publicKeyOf(name: string, secretKey: Uint8Array, format?: node.ECDHKeyFormat): Buffer {
  const ecdh = node.createECDH(name);
  ecdh.setPrivateKey(secretKey);
  return ecdh.getPublicKey(null, format);
}

describe.each(SECT_SPECS)('$name', ({ name, n }) => {
  const width = getCurve(name).lengths.secretKey;
  const secretKey = NodeBuffer.from(seededBytes(name.length + width)(width - 1));

  it('agrees with Node on fresh keys, both ways', () => {
    const [ours, theirs] = [compat.createECDH(name), node.createECDH(name)];
    const [ourKey, theirKey] = [ours.generateKeys(), theirs.generateKeys()];
    expect(ours.computeSecret(theirKey)).toEqual(theirs.computeSecret(ourKey));
    expect(publicKeyOf(name, ours.getPrivateKey())).toEqual(ourKey);
    expect(ours.generateKeys('base64', 'compressed')).toBe(
      ours.getPublicKey('base64', 'compressed'),
    );
    expect(ours.getPublicKey()).not.toEqual(ourKey);
  });

  it('takes short, padded and extreme private keys as Node does', () => {
    const keys = [
      '01',
      '0100',
      hex(n - 1n),
      hex(n >> 9n, width + 9),
      '',
      '00',
      hex(n),
      hex(n << 8n),
    ];
    expectSame(
      name,
      keys.flatMap((key): Call[] => [
        ['setPrivateKey', key, 'hex'],
        ['getPrivateKey'],
        ['getPublicKey', 'hex', 'hybrid'],
      ]),
    );
  });

  it('converts between all point formats', () => {
    const formats = ['uncompressed', 'compressed', 'hybrid'] as const;
    const points = formats.map((format) => publicKeyOf(name, secretKey, format));
    expectSame(name, [
      ['setPrivateKey', secretKey],
      ...points.map((point): Call => ['computeSecret', point]),
      ...points.flatMap((point) =>
        formats.map((format): Call => ['convertKey', point, name, null, null, format]),
      ),
    ]);
  });
});

describe('arguments, encodings and errors', () => {
  const NAME = 'sect283k1';
  const secretKeys = [1, 20, 35].map((length) => NodeBuffer.from(seededBytes(length)(length)));
  const points = secretKeys.flatMap((key) => [
    publicKeyOf(NAME, key),
    publicKeyOf(NAME, key, 'compressed'),
  ]);
  const [secretKey, point] = [secretKeys[2], points[0]] as [Buffer, Buffer];

  it('writes every encoding as Node does', () => {
    expectSame(NAME, [
      ['setPrivateKey', secretKey],
      ...ENCODINGS.flatMap((encoding): Call[] => [
        ['getPrivateKey', encoding],
        ['getPublicKey', encoding],
        ['computeSecret', point, 'ignored for bytes', encoding],
        ['convertKey', point, NAME, undefined, encoding],
      ]),
    ]);
  });

  it('reads every encoding as Node does, sloppy text included', () => {
    const texts = [
      '0a1b2c',
      '0a1',
      '0a1bzz2c',
      'q-_+/w',
      'qw E=\n',
      '0a 1b',
      'AQ==AQ',
      'Größe€',
      '',
    ];
    expectSame(
      NAME,
      ENCODINGS.flatMap((encoding) =>
        texts.flatMap((text): Call[] => [['setPrivateKey', text, encoding], ['getPrivateKey']]),
      ),
    );
  });

  it('takes every kind of binary data', () => {
    const bytes = () => new Uint8Array([9, 8, 7, 6, 5, 4, 3, 2]);
    const shared = new SharedArrayBuffer(8);
    new Uint8Array(shared).set(bytes());
    const inputs = [
      bytes().buffer,
      bytes().subarray(3),
      new DataView(bytes().buffer, 1, 5),
      new Uint16Array(bytes().buffer, 2),
      shared,
      runInNewContext('new Uint8Array([1, 2, 3]).buffer'),
    ];
    expectSame(
      NAME,
      inputs.flatMap((key): Call[] => [['setPrivateKey', key], ['getPrivateKey']]),
    );
  });

  it('agrees on any sequence of calls', () => {
    const inAnyEncoding = (keys: Buffer[]) =>
      fc.constantFrom<unknown[]>(
        ...keys.flatMap((key) => LOSSLESS.map((encoding) => [key.toString(encoding), encoding])),
        ...keys.flatMap((key) => ENCODINGS.slice(-4).map((encoding) => [key, encoding])),
      );
    const wrong = fc.constantFrom<unknown[]>(
      ...[undefined, null, 7, [4], {}, '', point.subarray(1), NodeBuffer.alloc(73, 4)].map(
        (key) => [key, 'hex'],
      ),
      ['04', 'base32'],
    );
    const publicKey = fc.oneof(inAnyEncoding(points), wrong);
    const [encoding, format] = [fc.constantFrom(...ENCODINGS), fc.constantFrom(...FORMATS)];
    const curveName = fc.constantFrom(NAME, NAME, 'K-283', 'SECT283K1', 'gls254', undefined);
    const call = fc.oneof(
      fc.oneof(inAnyEncoding(secretKeys), wrong).map((key): Call => ['setPrivateKey', ...key]),
      publicKey.map((key): Call => ['setPublicKey', ...key]),
      encoding.map((output): Call => ['getPrivateKey', output]),
      fc.tuple(encoding, format).map((args): Call => ['getPublicKey', ...args]),
      fc.tuple(publicKey, encoding).map(([key, output]): Call => ['computeSecret', ...key, output]),
      fc
        .tuple(publicKey, curveName, encoding, format)
        .map(([[key, input], name, ...rest]): Call => ['convertKey', key, name, input, ...rest]),
    );
    fc.assert(
      fc.property(fc.array(call, { minLength: 4, maxLength: 12 }), (calls) =>
        expectSame(NAME, calls),
      ),
      { seed: 239, numRuns: 250, unbiased: true },
    );
  });

  it('fails as Node does without a whole key pair, and on the point at infinity', () => {
    const peers = [point, point.subarray(1), NodeBuffer.from([0])];
    const attempts = peers.map((peer): Call => ['computeSecret', peer]);
    expectSame(NAME, [
      ...attempts,
      ['setPublicKey', point],
      ...attempts,
      ['setPrivateKey', secretKey],
      ...attempts,
      ['setPublicKey', point],
      ...attempts,
      ['setPublicKey', points[5]],
      ...attempts,
    ]);
  });

  it.each(['K-283', 'SECT283K1', '1.3.132.0.16', 'gls254', '', 283, undefined])(
    'refuses the curve name %o as Node does',
    (name) => {
      const expected = observe(() => node.createECDH(name as string));
      expect(expected).toHaveProperty('code');
      expect(observe(() => compat.createECDH(name as string))).toEqual(expected);
    },
  );
});

describe('beyond the comparison', () => {
  it.each<{ note: string; key: string; reason: string }>(generated('k283-edge').invalidPublicKeys)(
    'refuses $note',
    ({ key, reason }) => {
      const ecdh = compat.createECDH('sect283k1');
      ecdh.generateKeys();
      const cause = { reason: reason === 'small-order' ? 'not-in-subgroup' : reason };
      const failed = { code: 'ERR_CRYPTO_OPERATION_FAILED' };
      const refused = { code: 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY', cause };
      const caught = (action: () => unknown) => {
        try {
          return action();
        } catch (error) {
          return error;
        }
      };
      expect(caught(() => ecdh.computeSecret(key, 'hex'))).toMatchObject(
        key === '00' ? failed : refused,
      );
      expect(caught(() => ecdh.setPublicKey(key, 'hex'))).toMatchObject({ ...failed, cause });
    },
  );

  it("lists the sect curves, in Node's order", () => {
    const names = Object.keys(generated('curves'));
    expect(compat.getCurves()).toEqual(node.getCurves().filter((name) => names.includes(name)));
  });

  it('has a default export and a class, as node:crypto has', () => {
    expect(compatDefault.createECDH('sect283k1')).toBeInstanceOf(compat.ECDH);
    expect(Buffer.isBuffer(new compatDefault.ECDH('sect283k1').generateKeys())).toBe(true);
  });

  it('keeps a key that is in the wrong place out of its messages', () => {
    const key = '0114131211100f0e0d0c0b0a090807060504030201';
    const calls: Call[] = [
      ['setPrivateKey', 'hex', key],
      ['getPublicKey', 'hex', key],
      ['convertKey', 'sect163r2', key],
    ];
    const message = expect.not.stringContaining(key.slice(0, 8));
    const code = expect.stringMatching(/^ERR_/);
    expect(transcript(compat, 'sect163r2', calls)).toMatchObject(
      calls.map(() => ({ code, message })),
    );
  });

  it.each(['hex', 'base64', 'base64url'])(
    "keeps a secret in %s from Buffer's tables",
    (encoding) => {
      const key = Buffer.from(seededBytes(encoding)(35)).toString(encoding);
      const ecdh = compat.createECDH('sect283k1');
      const spies = [vi.spyOn(Buffer, 'from'), vi.spyOn(Buffer.prototype, 'toString')];
      const again = ecdh.setPrivateKey(key, encoding).getPrivateKey(encoding);
      const counts = spies.map((spy) => spy.mock.calls.length);
      vi.restoreAllMocks();
      expect([again, counts]).toEqual([key, [0, 0]]);
    },
  );

  it('shares no memory with its callers, and prints no key', () => {
    const key = Buffer.from([1, 2, 3]);
    const ecdh = compat.createECDH('sect283k1').setPrivateKey(key);
    const point = ecdh.getPublicKey('hex');
    expect(key.toString('hex')).toBe('010203');
    for (const buffer of [key, ecdh.getPrivateKey(), ecdh.getPublicKey()]) buffer.fill(0);
    expect([ecdh.getPrivateKey('hex'), ecdh.getPublicKey('hex')]).toEqual(['010203', point]);
    expect(Reflect.ownKeys(ecdh)).toEqual([]);
  });
});

describe('createECDHFor', () => {
  it.each(SECT_TARGETS)('agrees with Node on $label', ({ name, curve }) => {
    const [ours, theirs] = [compat.createECDHFor(curve), node.createECDH(name)];
    const [ourKey, theirKey] = [ours.generateKeys(), theirs.generateKeys()];
    expect(ours.computeSecret(theirKey)).toEqual(theirs.computeSecret(ourKey));
    expect(ours).toBeInstanceOf(compat.ECDH);
    expect(ours).not.toBeInstanceOf(class extends compat.ECDH {});
  });

  it('refuses what createECDH refuses, and a name', () => {
    expect(observe(() => compat.createECDHFor(gls254))).toEqual(
      observe(() => node.createECDH('gls254')),
    );
    expect(() => compat.createECDHFor('sect283k1' as never)).toThrow(TypeError);
  });
});
