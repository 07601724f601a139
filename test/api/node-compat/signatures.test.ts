// Each side verifies what the other signs, and both answer the same calls alike.
import * as node from 'node:crypto';
import { promisify } from 'node:util';
import compatDefault, * as compat from 'binary-curves/node-compat';
import { describe, expect, it } from 'vitest';
import { seededBytes } from '../../support/bytes.ts';
import { jwkOf, SECT_SPECS, stored, storedKey, text } from '../keys/support.ts';
import { expectSame, observe } from './support.ts';

const DATA = Buffer.from('firmware 1.0, größe');
const DIRECTIONS = [
  [node, compat],
  [compat, node],
];
const privateKey = node.createPrivateKey(text('pkcs8.pem'));
const publicKey = node.createPublicKey(privateKey);
const SIGNATURE = node.sign('sha256', DATA, privateKey);

describe.each(SECT_SPECS)('$name', ({ name }) => {
  const pair = node.generateKeyPairSync('ec', { namedCurve: name });

  it.each(['der', 'ieee-p1363'])('agrees with Node on %s signatures, both ways', (dsaEncoding) => {
    const signing = { key: pair.privateKey, dsaEncoding };
    const checking = { key: pair.publicKey, dsaEncoding };
    for (const [signer, verifier] of DIRECTIONS) {
      for (const hash of ['sha1', 'sha512']) {
        const signature = signer.sign(hash, DATA, signing);
        expect(Buffer.isBuffer(signature)).toBe(true);
        expect(verifier.verify(hash, DATA, checking, signature)).toBe(true);
        expect(verifier.verify(hash, DATA.subarray(1), checking, signature)).toBe(false);
      }
    }
  });
});

it('knows the hashes by every name that Node lists', () => {
  const lacking = /md[45]|sm3|blake|shake|keccak|192/i;
  const names = node.getHashes().filter((name) => !lacking.test(name));
  expect(names.length).toBeGreaterThan(30);
  for (const hash of [...names, 'SHA256', 'SHA-256', 'sha2-384', 'SHA-512/256', null, undefined]) {
    expect(node.verify(hash, DATA, publicKey, compat.sign(hash, DATA, privateKey)), hash).toBe(
      true,
    );
  }
});

it('takes keys in the forms that Node takes', () => {
  const der = (key, type) => ({ key: key.export({ type, format: 'der' }), type, format: 'der' });
  const spki = der(publicKey, 'spki');
  const privateForms = [
    text('pkcs8.pem'),
    stored('pkcs8.pem'),
    privateKey,
    { key: privateKey },
    { key: text('pkcs8.pem'), format: 'pem', passphrase: 'unused' },
    der(privateKey, 'pkcs8'),
    der(privateKey, 'sec1'),
  ];
  const publicForms = [
    publicKey,
    publicKey.export({ type: 'spki', format: 'pem' }),
    spki,
    { ...spki, key: spki.key.toString('base64'), encoding: 'base64' },
  ];
  for (const key of privateForms) {
    expect(
      expectSame((lib) => node.verify('sha256', DATA, publicKey, lib.sign('sha256', DATA, key))),
    ).toBe(true);
  }
  for (const key of [...privateForms, ...publicForms]) {
    expect(expectSame((lib) => lib.verify('sha256', DATA, key, SIGNATURE))).toBe(true);
  }
  const jwk = { key: jwkOf(storedKey('pkcs8.pem')), format: 'jwk' };
  expect(node.verify('sha256', DATA, publicKey, compat.sign('sha256', DATA, jwk))).toBe(true);
});

it("verifies with a file's certificate, and signs only with a private key that matches it", () => {
  const file = text('pkcs8.pem') + text('certificate.pem');
  expect(storedKey('certificate.pem').public).not.toBe(storedKey('pkcs8.pem').public);
  expect(expectSame((lib) => lib.verify('sha256', DATA, file, SIGNATURE))).toBe(false);
  const cause = expect.objectContaining({ code: 'INVALID_KEY_FILE' });
  expect(() => compat.sign('sha256', DATA, file)).toThrow(expect.objectContaining({ cause }));

  const whole = file + publicKey.export({ type: 'spki', format: 'pem' });
  expect(node.verify('sha256', DATA, publicKey, compat.sign('sha256', DATA, whole))).toBe(true);
});

it('signs and verifies in parts, in every encoding', () => {
  const feed = (stream) => {
    stream.update('firm').update('77617265', 'hex').update('IDEuMA', 'base64url');
    stream.update(new DataView(Uint8Array.of(0, 44, 0).buffer, 1, 1)).update(' gr', 'unknown');
    stream.write('ö');
    stream.end('ße');
    return stream;
  };
  for (const [signer, verifier] of DIRECTIONS) {
    for (const encoding of [undefined, 'hex', 'base64', 'base64url', 'latin1']) {
      const signature = feed(signer.createSign('RSA-SHA384')).sign(privateKey, encoding);
      expect(feed(verifier.createVerify('sha384')).verify(publicKey, signature, encoding)).toBe(
        true,
      );
      expect(verifier.verify('sha384', DATA, publicKey, Buffer.from(signature, encoding))).toBe(
        true,
      );
    }
  }
});

it('calls back later, and signs at random', async () => {
  const signature = await promisify(compatDefault.sign)('sha256', DATA, privateKey);
  expect(signature).not.toEqual(compat.sign('sha256', DATA, privateKey));
  const results = [];
  await new Promise((resolve) => {
    const done = (...args) => resolve(results.push(args));
    results.push(compat.verify('sha256', DATA, publicKey, signature, done));
  });
  expect(results).toEqual([undefined, [null, true]]);
});

it.each(['der', 'ieee-p1363'])('answers damaged %s signatures as Node does', (dsaEncoding) => {
  const key = { key: publicKey, dsaEncoding };
  const good = node.sign('sha256', DATA, { key: privateKey, dsaEncoding });
  const changes = seededBytes(dsaEncoding)(good.length);
  for (const signature of [
    ...Array.from(changes, (change, at) =>
      good.map((byte, i) => (i === at ? byte ^ change : byte)),
    ),
    Buffer.alloc(0),
    Buffer.alloc(good.length),
    good.subarray(0, -1),
    Buffer.concat([good, Buffer.of(0)]),
  ]) {
    expectSame((lib) => lib.verify('sha256', DATA, key, signature));
    expectSame((lib) => lib.createVerify('sha256').update(DATA).verify(key, signature));
  }
});

it.each<(library: typeof node) => unknown>([
  ...['', 'nope', 'constructor', 5].map((hash) => (lib) => lib.sign(hash, DATA, privateKey)),
  ...['nope', null].map((hash) => (lib) => lib.createVerify(hash)),
  ...[
    undefined,
    '',
    5,
    {},
    'junk',
    publicKey,
    text('spki.pem'),
    node.createSecretKey(DATA),
    { key: privateKey, dsaEncoding: 'raw' },
    { key: privateKey, dsaEncoding: null },
    { key: text('pkcs8.pem'), format: 'text' },
    { key: stored('pkcs8.der'), format: 'der' },
    { key: stored('spki.der'), format: 'der', type: 'spki' },
  ].flatMap((key) => [
    (lib) => lib.sign('sha256', DATA, key),
    (lib) => lib.createSign('sha256').sign(key),
  ]),
  (lib) => lib.verify('sha256', DATA, 'junk', SIGNATURE),
  (lib) => lib.verify('sha256', DATA, node.createSecretKey(DATA), SIGNATURE),
  (lib) => lib.verify('sha256', 5, publicKey, SIGNATURE),
  (lib) => lib.verify('sha256', DATA, publicKey, 5),
  (lib) => lib.sign('sha256', DATA, privateKey, 5),
  (lib) => lib.createSign('sha256').update('abc', 'hex'),
  (lib) => lib.createSign('sha256').sign(privateKey, 'base32'),
  ...['update', 'sign'].map((method) => (lib) => {
    const signer = lib.createSign('sha256');
    signer.sign(privateKey);
    return signer[method](text('pkcs8.pem'));
  }),
])('refuses wrong call %# as Node does', (call) => {
  expect(expectSame(call)).toHaveProperty('code', expect.stringMatching(/^ERR_/));
});

it('reads dsaEncoding from a key object and from a Buffer', () => {
  for (const key of [node.createPrivateKey(text('pkcs8.pem')), stored('pkcs8.pem')]) {
    Object.assign(key, { dsaEncoding: 'ieee-p1363' });
    const signature = compat.sign('sha256', DATA, key);
    expect(signature).toHaveLength(72);
    expect(expectSame((lib) => lib.verify('sha256', DATA, key, signature))).toBe(true);
    expect(expectSame((lib) => lib.createSign('sha256').sign(key).length)).toBe(72);
  }
});

it('takes a detached array for an empty one', () => {
  const detached = new Uint8Array(SIGNATURE);
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  expect(expectSame((lib) => lib.verify('sha256', DATA, publicKey, detached))).toBe(false);
  expect(compat.createVerify('sha256').verify(publicKey, detached)).toBe(false);
  expect(
    node.verify('sha3-256', Buffer.of(), publicKey, compat.sign('sha3-256', detached, privateKey)),
  ).toBe(true);
});

it('refuses a weak hash on our curves, and a key or a signature of over 1 MiB of text', () => {
  const long = '00'.repeat(1 << 20);
  expect(
    [
      () => compat.sign('md5', DATA, privateKey),
      () => compat.createSign('md5').sign(privateKey),
      () => compat.createVerify('sha256').verify(publicKey, long, 'hex'),
      () => compat.createECDH('sect283k1').setPrivateKey(`${long}01`, 'hex'),
    ].map((call) => observe(call).code),
  ).toEqual([
    'ERR_CRYPTO_INVALID_DIGEST',
    'ERR_CRYPTO_INVALID_DIGEST',
    'ERR_OUT_OF_RANGE',
    'ERR_OUT_OF_RANGE',
  ]);
});
