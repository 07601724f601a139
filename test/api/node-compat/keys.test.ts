// Key objects, key pairs and diffieHellman, compared with node:crypto's.
import * as node from 'node:crypto';
import { inspect, promisify } from 'node:util';
import { getCurve } from 'binary-curves';
import { decryptKey, exportKey, importKey } from 'binary-curves/keys';
import * as compat from 'binary-curves/node-compat';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { fromHex, seededBytes } from '../../support/bytes.ts';
import { isBuilt } from '../../support/curves.ts';
import { callAsDocumented, expectNodeAgrees } from '../../support/node-calls.js';
import { generated } from '../../support/vectors.ts';
import device from '../../vectors/devices/key-objects.json' with { type: 'json' };
import { SECT_SPECS, stored, text } from '../keys/support.ts';
import { expectSame, hideBuiltins, observe } from './support.ts';

const PKCS8 = { type: 'pkcs8', format: 'pem' };
const SPKI = { type: 'spki', format: 'pem' };
const KEY = text('pkcs8.pem');
const K283 = { namedCurve: 'sect283k1' };

function seededPem(name: string, seed: string): string {
  const curve = getCurve(name);
  return exportKey(
    curve,
    curve.utils.randomSecretKey(seededBytes(seed)(curve.lengths.seed)),
    PKCS8,
  );
}

function described(key) {
  const { type, asymmetricKeyType, asymmetricKeyDetails } = key;
  const pem = key.export(type === 'private' ? PKCS8 : SPKI);
  return { type, asymmetricKeyType, asymmetricKeyDetails, pem, tag: `${key}` };
}

describe.each(SECT_SPECS)('$name', ({ name }) => {
  it('generates pairs that Node reads, and agrees with it on a secret', () => {
    const ours = compat.generateKeyPairSync('ec', { namedCurve: name });
    const theirs = node.generateKeyPairSync('ec', { namedCurve: name });
    const copy = node.createPrivateKey(ours.privateKey.export(PKCS8));
    expect(described(ours.privateKey)).toEqual(described(copy));
    expect(described(ours.publicKey)).toEqual(described(node.createPublicKey(copy)));
    const secret = node.diffieHellman({ privateKey: copy, publicKey: theirs.publicKey });
    for (const [a, b] of [
      [ours, theirs],
      [theirs, ours],
    ]) {
      expect(compat.diffieHellman({ privateKey: a.privateKey, publicKey: b.publicKey })).toEqual(
        secret,
      );
    }
  });
});

it.runIf(isBuilt('sect239k1'))("makes the calls of Node's examples", async () => {
  expectNodeAgrees(expect, node, await callAsDocumented(compat));
});

it.runIf(isBuilt('sect239k1'))("loads a device's keys as Node did", () => {
  const privateKey = compat.createPrivateKey(device.privatePem);
  const publicKey = compat.createPublicKey(device.peerPem);
  const { type, asymmetricKeyType, asymmetricKeyDetails } = privateKey;
  expect({
    type,
    asymmetricKeyType,
    asymmetricKeyDetails,
    spkiPem: compat.createPublicKey(privateKey).export(SPKI),
    sec1Der: privateKey.export({ type: 'sec1', format: 'der' }).toString('hex'),
    sharedSecret: compat.diffieHellman({ privateKey, publicKey }).toString('hex'),
  }).toEqual(device.expected);
});

describe('on seeded calls', () => {
  const files = [
    KEY,
    seededPem('sect283k1', 'a'),
    seededPem('sect163k1', 'b'),
    ...[
      'sec1.pem',
      'spki.pem',
      'certificate.pem',
      'prime256v1-pkcs8.pem',
      'prime256v1-spki.pem',
    ].map(text),
    node.generateKeyPairSync('x25519').privateKey.export(PKCS8),
  ];
  const source = fc.constantFrom(
    ...files,
    Buffer.from(KEY),
    { key: Buffer.from(KEY).toString('hex'), encoding: 'hex' },
    ...['pkcs8', 'sec1', 'spki'].map((type) => ({
      key: stored(`${type}.der`),
      format: 'der',
      type,
    })),
    ...['junk', 5, undefined, {}, { key: KEY, format: 'jwk' }],
    // Our error codes are Node 20's, and later versions have another for this.
    ...(process.version.startsWith('v20.') ? [{ key: {}, format: 'jwk' }] : []),
    ...[
      { key: KEY, type: 'x' },
      { key: KEY, passphrase: 5 },
      { key: stored('pkcs8.der'), format: 'der' },
    ],
  );
  const opener = fc.tuple(fc.constantFrom('createPrivateKey', 'createPublicKey'), source).map(
    ([method, key]) =>
      (lib) =>
        lib[method](key),
  );
  const encoding = fc.oneof(
    fc.constantFrom(undefined, null, 'pem', PKCS8, SPKI),
    fc.record({
      format: fc.constantFrom('pem', 'der', 'pem', 'der', 'jwk', 'PEM', undefined),
      type: fc.constantFrom('pkcs8', 'sec1', 'spki', 'pkcs1', undefined),
    }),
    fc.constantFrom(
      ...[{ passphrase: 'a' }, { cipher: 'aes-256-cbc' }, { cipher: 5, passphrase: 'a' }].map(
        (more) => ({ ...PKCS8, ...more }),
      ),
      { ...PKCS8, cipher: 'nope', passphrase: 'a' },
      { type: 'sec1', format: 'der', cipher: 'aes-256-cbc', passphrase: 'a' },
    ),
  );
  const check = (...parts) =>
    fc.assert(
      fc.property(fc.tuple(...parts.slice(0, -1)), (values) => {
        expectSame((lib) => parts.at(-1)(lib, ...values));
      }),
      { seed: 283, numRuns: 200, unbiased: true },
    );

  it('reads and exports alike', () => {
    check(opener, encoding, (lib, open, options) => [
      described(open(lib)),
      observe(() => open(lib).export(options)),
    ]);
  });

  it('compares, converts and exchanges alike', () => {
    const valid = fc.tuple(fc.boolean(), fc.constantFrom(...files)).map(
      ([isPrivate, file]) =>
        (lib) =>
          isPrivate && file.includes('PRIVATE')
            ? lib.createPrivateKey(file)
            : lib.createPublicKey(file),
    );
    check(valid, valid, (lib, ...openers) => {
      const [privateKey, publicKey] = openers.map((open) => open(lib));
      // Node 20 throws when it compares keys of two algorithms.
      const isOurs =
        privateKey.asymmetricKeyDetails.namedCurve?.startsWith('sect') &&
        publicKey.asymmetricKeyType === 'ec';
      return [
        () => isOurs && [privateKey.equals(publicKey), privateKey.equals(openers[1](node))],
        () => described(lib.createPublicKey(privateKey)),
        () => lib.createPrivateKey({ key: privateKey }),
        () => lib.diffieHellman({ privateKey, publicKey }),
      ].map(observe);
    });
  });

  it('generates alike', () => {
    const options = fc.record({
      namedCurve: fc.constantFrom(
        'sect283k1',
        'sect163k1',
        'K-283',
        'k283',
        'gls254',
        'P-256',
        undefined,
      ),
      paramEncoding: fc.constantFrom(undefined, null, 'named', 'named', 'explicit', 'x'),
      publicKeyEncoding: fc.oneof(fc.constantFrom(undefined, SPKI), encoding),
      privateKeyEncoding: fc.oneof(fc.constantFrom(undefined, PKCS8), encoding),
    });
    const shape = (half) => half.asymmetricKeyDetails ?? half.length ?? half.kty;
    check(fc.constantFrom('ec', 'ec', 'ec', 'ec', 'EC', 5), options, (lib, type, given) =>
      Object.entries(lib.generateKeyPairSync(type, given)).map(([name, half]) => [
        name,
        shape(half),
      ]),
    );
  });
});

it.each([
  (lib) => lib.generateKeyPairSync('ec'),
  (lib) => lib.generateKeyPair('ec', K283),
  (lib) => lib.generateKeyPair('ec', { namedCurve: 'nope' }, () => {}),
  (lib) => lib.diffieHellman(),
  (lib) =>
    lib.diffieHellman({
      privateKey: lib.createPrivateKey(KEY),
      publicKey: node.createSecretKey('a'),
    }),
  (lib) => lib.createPrivateKey(KEY).equals(KEY),
])('refuses wrong call %# as Node does', (call) => {
  expect(expectSame(call)).toHaveProperty('code', expect.stringMatching(/^ERR_/));
});

it('generates later, and under promisify', async () => {
  const generate = promisify(compat.generateKeyPair);
  const { publicKey, privateKey } = await generate('ec', { ...K283, publicKeyEncoding: SPKI });
  expect(node.createPublicKey(privateKey.export(PKCS8)).export(SPKI)).toBe(publicKey);
  expect((await generate('ed25519')).privateKey).toBeInstanceOf(node.KeyObject);
  const code = 'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE';
  await expect(
    generate('ec', { ...K283, publicKeyEncoding: { format: 'jwk' } }),
  ).rejects.toMatchObject({ code });
  expect(await promisify(compat.diffieHellman)({ privateKey, publicKey: privateKey })).toHaveLength(
    36,
  );
});

it("parses Node's key object once, and shows no key of its own", () => {
  const key = node.createPrivateKey(KEY);
  const exported = vi.spyOn(key, 'export');
  const signature = compat.sign('sha256', 'a', key);
  expect(compat.verify('sha256', 'a', key, signature)).toBe(true);
  compat.diffieHellman({ privateKey: key, publicKey: key });
  expect(exported).toHaveBeenCalledOnce();

  const ours = compat.createPrivateKey(KEY);
  expect(inspect(ours, { showHidden: true, getters: true }) + JSON.stringify(ours)).not.toMatch(
    /Array|\d\d,/,
  );
});

describe('passphrases', () => {
  it.each([
    ['pkcs8', 'der', 'aes-256-cbc'],
    ['pkcs8', 'pem', 'aes-128-cbc'],
    ['pkcs8', 'pem', 'des-ede3-cbc'],
    ['sec1', 'pem', 'aes-256-cbc'],
  ])('agree with Node on %s as %s under %s', (type, format, cipher) => {
    const options = { type, format, cipher, passphrase: 'größe' };
    const ours = { ...options, key: compat.createPrivateKey(KEY).export(options) };
    expect(node.createPrivateKey(ours).export(PKCS8)).toBe(KEY);
    expect(() => importKey(ours.key)).toThrow('encrypted');

    const theirs = { ...options, key: node.createPrivateKey(KEY).export(options) };
    expect(compat.createPrivateKey(theirs).export(PKCS8)).toBe(KEY);
    expect(compat.createPrivateKey(theirs)).not.toBeInstanceOf(node.KeyObject);
    expect(
      expectSame((lib) => lib.createPublicKey({ ...theirs, passphrase: undefined })),
    ).toHaveProperty('code');
    expect(() => compat.createPrivateKey({ ...theirs, passphrase: 'wrong' })).toThrow(
      expect.objectContaining({ code: expect.stringMatching(/^ERR_OSSL_/) }),
    );
  });

  it('protect a generated key, and are never empty or ignored', async () => {
    const generate = (passphrase) =>
      compat.generateKeyPairSync('ec', {
        ...K283,
        privateKeyEncoding: { ...PKCS8, cipher: 'aes-256-cbc', passphrase },
      });
    const { publicKey, privateKey } = generate('a');
    expect(
      compat.createPublicKey(Buffer.from(await decryptKey(privateKey, 'a'))).equals(publicKey),
    ).toBe(true);
    for (const empty of ['', new Uint8Array(8)]) expect(() => generate(empty)).toThrow('empty');
    hideBuiltins();
    expect(() => generate('a')).toThrow('encryptKey');
    expect(() => compat.createPrivateKey({ key: privateKey, passphrase: 'a' })).toThrow(
      'decryptKey',
    );
  });
});

describe('other curves and key types', () => {
  const DATA = Buffer.from('a');

  it.each([
    ['ec', { namedCurve: 'prime256v1' }, 'sha256', {}],
    ['rsa', { modulusLength: 1024 }, 'md5', { padding: node.constants.RSA_PKCS1_PSS_PADDING }],
    ['ed25519', undefined, null, {}],
  ])('%s keys go to node:crypto', (type, options, hash, more) => {
    const { privateKey, publicKey } = compat.generateKeyPairSync(type, options);
    const locked = privateKey.export({ ...PKCS8, cipher: 'aes-256-cbc', passphrase: 'a' });
    for (const form of [
      { key: privateKey },
      { key: privateKey.export(PKCS8) },
      { key: locked, passphrase: 'a' },
    ]) {
      const key = { ...form, ...more };
      const signature = hash
        ? compat.createSign(hash).update(DATA).sign(key)
        : compat.sign(hash, DATA, key);
      expect(node.verify(hash, DATA, { key: publicKey, ...more }, signature)).toBe(true);
      expect(compat.verify(hash, DATA, key, compat.sign(hash, DATA, key))).toBe(true);
    }
    const jwk = { key: privateKey.export({ format: 'jwk' }), format: 'jwk' };
    expect(compat.createPrivateKey(jwk).equals(privateKey)).toBe(true);
  });

  it("the platform's CryptoKey and createECDH go to it too", async () => {
    const { privateKey, publicKey } = await crypto.subtle.generateKey(
      { name: 'ECDSA', namedCurve: 'P-256' },
      true,
      ['sign', 'verify'],
    );
    expect(compat.verify('sha256', DATA, publicKey, compat.sign('sha256', DATA, privateKey))).toBe(
      true,
    );
    const [ours, theirs] = [compat.createECDH('prime256v1'), node.createECDH('prime256v1')];
    const [ourKey, theirKey] = [ours.generateKeys(), theirs.generateKeys()];
    expect(ours.computeSecret(theirKey)).toEqual(theirs.computeSecret(ourKey));
    expect(ours).toBeInstanceOf(compat.ECDH);
    expect(
      expectSame((lib) => lib.ECDH.convertKey(ourKey, 'prime256v1', null, 'hex', 'compressed')),
    ).toHaveLength(66);
  });

  it('are refused by name without node:crypto', () => {
    hideBuiltins();
    expect(() => compat.sign('sha256', DATA, text('prime256v1-pkcs8.pem'))).toThrow('prime256v1');
    expect(() => compat.generateKeyPairSync('rsa', {})).toThrow('without node:crypto');
    expect(() => compat.generateKeyPairSync('ec', { namedCurve: 'P-256' })).toThrow('curve name');
    expect(() => compat.createECDH('prime256v1')).toThrow('curve name');
  });

  it('do not take in a key on our curves that we refuse', () => {
    const { key: point } = generated('k283-edge').invalidPublicKeys.find(
      ({ key, reason }) => reason === 'not-in-subgroup' && key.length === 146,
    );
    const outside = Buffer.concat([stored('spki.der').subarray(0, -73), fromHex(point)]);
    // The same explicit parameters, with the public key for a generator.
    const explicit = node
      .createPublicKey(text('spki-explicit.pem'))
      .export({ type: 'spki', format: 'der' });
    const generator = Buffer.from(
      getCurve('k283').getPublicKey(new Uint8Array(36).fill(1, -1), false),
    );
    explicit.copy(explicit, explicit.indexOf(generator), explicit.length - 73);
    for (const key of [outside, explicit]) {
      const file = { key, format: 'der', type: 'spki' };
      for (const form of [file, node.createPublicKey(file)]) {
        expect(observe(() => compat.verify('sha256', DATA, form, DATA)).code).toBe(
          'ERR_OSSL_UNSUPPORTED',
        );
      }
    }
  });
});
