// Keys in the forms that people bring them in, besides plain PEM and DER.
import { createPublicKey, generateKeyPairSync } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { getCurve, gls254, k233, k283 } from 'binary-curves';
import { verify } from 'binary-curves/ecdsa';
import { importKey, importKeyFor, normalizeSecretKey } from 'binary-curves/keys';
import { createECDH } from 'binary-curves/node-compat';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../support/bytes.ts';
import { isBuilt, TARGETS, targetsOf } from '../../support/curves.ts';
import { generated } from '../../support/vectors.ts';
import {
  certificate,
  der,
  expectRefusal,
  hex,
  integer,
  jwkOf,
  malformed,
  pem,
  pkcs7,
  RESAVED,
  read,
  refuses,
  sequence,
  stored,
  storedKey,
  text,
  unpem,
  WRAPPED,
} from './support.ts';

const PRIVATE = storedKey('pkcs8.pem');
const PUBLIC = storedKey('spki.pem');

describe.each(targetsOf('sect233k1'))('the stored forms on $backend', ({ curve }) => {
  const TYPES = {
    string: (file) => `${file}`,
    bytes: (file) => file,
    ArrayBuffer: (file) => new Uint8Array(file).buffer,
    DataView: (file) => new DataView(new Uint8Array(file).buffer),
  };
  const CALLS = {
    importKey(file) {
      const { curve: found, publicKey, secretKey } = importKeyFor(curve, file);
      return {
        curve: found.name,
        publicKey: toHex(publicKey),
        secretKey: secretKey && toHex(secretKey),
      };
    },
    getSharedSecret: (file, { secretKey }) => curve.getSharedSecret(fromHex(secretKey), file),
    normalizeSecretKey: (file) => ({ secretKey: toHex(normalizeSecretKey(curve, file)) }),
    verify: (file, { message, publicKey, options }) => ({
      valid: verify(curve, file, Buffer.from(message), fromHex(publicKey), options),
    }),
  };

  it.each(Object.entries(generated('forms/expected')))('%s', (name, expected) => {
    const file = TYPES[expected.as](stored(`../forms/${name}`));
    const call = () => CALLS[expected.call.split('(')[0]](file, expected);
    if (expected.error) expect(call).toThrow(new RegExp(expected.error));
    else expect(call()).toEqual(expected.want);
  });
});

it.each(Object.entries(WRAPPED))('reads DER as %s', (_, wrap) => {
  for (const name of ['pkcs8.pem', 'sec1.pem', 'spki.pem', 'certificate.pem']) {
    expect(read(wrap(unpem(stored(name))))).toEqual(storedKey(name));
  }
  refuses(wrap(unpem(stored('pkcs8-encrypted.pem'))), 'INVALID_KEY_FILE/encrypted', 'decryptKey');
  refuses(wrap(unpem(stored('prime256v1-spki.pem'))), 'UNSUPPORTED_CURVE', 'prime256v1');
  malformed(wrap(stored('pkcs8.der').subarray(0, 90)), 'cut short');
});

describe('PKCS#7', () => {
  const root = certificate('root', 'root', PRIVATE.public);
  const middle = certificate('root', 'middle', storedKey('sec1.pem').public);
  const leaf = certificate('middle', 'leaf', PUBLIC.public);

  it('gives the leaf wherever it stands, under any usual label', () => {
    for (const chain of [
      [leaf, middle, root],
      [root, middle, leaf],
      [middle, leaf, leaf],
    ]) {
      expect(read(pkcs7(...chain))).toEqual(PUBLIC);
    }
    for (const label of ['PKCS7', 'CMS', 'PKCS #7 SIGNED DATA', 'CERTIFICATE']) {
      expect(read(pem(label, pkcs7(root, leaf, middle)))).toEqual(PUBLIC);
    }
  });

  it('does not guess', () => {
    malformed(pkcs7(leaf, certificate('middle', 'twin', PRIVATE.public)), 'not one chain');
    malformed(pkcs7(), 'no certificate');
    malformed(sequence('06092a864886f70d010703', der(0xa0, sequence())), 'PKCS#7 message');
  });

  it('gives way to a certificate, as a request does', () => {
    const others = pem('PKCS7', pkcs7(leaf)) + text('../forms/request.pem');
    expect(read(others + text('certificate.pem'))).toEqual(storedKey('certificate.pem'));
  });
});

describe('JWK', () => {
  const jwk = jwkOf(PRIVATE);
  const resized = (value: string, change: (bytes: Buffer) => Buffer) =>
    change(Buffer.from(value, 'base64url')).toString('base64');

  it('reads text, bytes, objects and a set of one', () => {
    const json = JSON.stringify({ ...jwk, kid: 'Gerät %22', use: 'sig' }, null, 2);
    for (const data of [
      jwk,
      json,
      { keys: [jwk] },
      `KEY='${JSON.stringify(jwk)}'`,
      RESAVED['UTF-16 from PowerShell'](json),
      RESAVED['in base64'](json),
      { ...jwk, crv: 'sect283k1', x: undefined, y: undefined },
    ]) {
      expect(read(data)).toEqual(PRIVATE);
    }
    expect(read(jwkOf(PUBLIC))).toEqual(PUBLIC);
  });

  it('reads integers with a zero byte more or less', () => {
    const key = storedKey('spki.der');
    const { x, y } = jwkOf(key);
    const short = resized(x, (bytes) => bytes.subarray(1));
    const long = resized(y, (bytes) => Buffer.concat([Buffer.of(0), bytes]));
    expect(read({ ...jwkOf(key), x: short, y: long })).toEqual(key);
  });

  it('checks the key', () => {
    const other = jwkOf(PUBLIC);
    refuses({ ...other, d: jwk.d }, 'INVALID_KEY_FILE/mismatch');
    refuses({ ...other, y: jwk.y }, 'INVALID_PUBLIC_KEY/not-on-curve');
    refuses({ ...jwk, d: 'AA' }, 'INVALID_SECRET_KEY/out-of-range');
    malformed(
      { ...other, x: resized(other.x, (x) => Buffer.concat([Buffer.of(1), x])) },
      'too long',
    );
    malformed({ ...other, y: undefined }, '"y" is missing');
    malformed({ ...jwk, d: null }, '"d" is missing');
    malformed({ ...jwk, crv: undefined }, '"crv"');
    malformed({ keys: [jwk, other] }, 'JWK Set of 2');
    malformed({ keys: [null], kty: 'EC' }, '"kty": "EC"');
    expect(malformed(JSON.stringify(jwk).replace('"d":"', '"d":'), 'JSON')).not.toContain(
      jwk.d.slice(0, 6),
    );
  });

  it.each([
    ['ec', { namedCurve: 'P-256' }, 'P-256'],
    ['ed25519', {}, 'Ed25519'],
    ['rsa', { modulusLength: 512 }, 'RSA'],
  ])('names a key of type %s', (type, options, name) => {
    const { privateKey } = generateKeyPairSync(type, options);
    refuses(privateKey.export({ format: 'jwk' }), 'UNSUPPORTED_CURVE', name);
  });
});

describe('what it does not read', () => {
  const line = text('../forms/rfc5656.pub');
  const time = der(0x17, Buffer.from('260101000000Z'));
  const crl = sequence(
    sequence(integer(1), sequence(), sequence(), time),
    sequence(),
    der(3, '00'),
  );

  it.each([
    ['revocation list', crl],
    ['Java keystore', fromHex('feedfeed00000002')],
    ['BKS keystore', fromHex(`0000000200000014${'a5'.repeat(20)}`)],
    ['BCFKS keystore', sequence(sequence(sequence(), der(4, Buffer.alloc(200))), sequence())],
    ['BCFKS keystore', sequence(sequence(integer(1)), sequence(sequence(), sequence(), der(4)))],
    ['digit 31 is mistyped', toHex(stored('spki.der')).replace(/(?<=^.{30})./, 'g')],
    ['odd number of digits', toHex(stored('spki.der')).slice(1)],
    ['gzip', gzipSync(stored('pkcs8.pem'))],
    ['PuTTY', 'PuTTY-User-Key-File-3: ssh-rsa\nEncryption: none\n'],
    ['SSH2', '---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n---- END SSH2 PUBLIC KEY ----\n'],
    ['SSH key is cut short', line.slice(0, 120)],
    ['SSH key is cut short', line.replace('0.26', '0.27')],
    ['five plain dashes', text('pkcs8.pem').replaceAll('-----', '\u2014\u2013')],
    ['openssl -text', text('sec1-text-preamble.pem').split('-----')[0]],
    ['XML', '<ECKeyValue><PublicKey>BAE=</PublicKey></ECKeyValue>'],
    ['JSON, but no JWK', JSON.stringify(stored('spki.der'))],
    ['hex, but not of a key file. Raw keys', PUBLIC.public],
    ['base64, but not of a key file', Buffer.from(PUBLIC.public, 'hex').toString('base64')],
    ['empty', ' \r\n'],
  ])('says "%s"', (words, data) => {
    malformed(data, words);
  });

  it('names DSTU 4145', () => {
    const algorithm = sequence('060d2a862402010101010301010101', sequence());
    refuses(sequence(algorithm, der(3, '00')), 'UNSUPPORTED_CURVE', 'DSTU 4145');
  });

  it('names the SSH keys of other algorithms', () => {
    refuses('ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me', 'UNSUPPORTED_CURVE', 'ssh-ed25519');
    refuses('ecdsa-sha2-nistp256 AAAAE2VjZHNh me', 'UNSUPPORTED_CURVE', 'nistp256');
  });

  it('says how to get the content of an object', () => {
    expect(() => importKey(createPublicKey(text('spki.pem')))).toThrow(/KeyObject's export/);
    expect(() => importKey(new Blob([]))).toThrow(/arrayBuffer\(\)/);
  });
});

it.each([
  [3, 'sect163k1'],
  [10, 'sect233k1'],
  [11, 'sect233r1'],
])('knows WTLS curve %i as %s', (number, name) => {
  const namedCurve = `wap-wsg-idm-ecid-wtls${number}`;
  for (const spelling of [namedCurve, `wtls${number}`, `WTLS-${number}`, `2.23.43.1.4.${number}`]) {
    expect(getCurve(spelling).name).toBe(name);
  }
  expectRefusal(() => getCurve(`wtls${number + 2}`), 'UNSUPPORTED_CURVE');
  if (!isBuilt(name)) return;
  // The file embeds its public key, which would not match on another curve.
  const { privateKey } = generateKeyPairSync('ec', { namedCurve });
  const key = read(privateKey.export({ type: 'pkcs8', format: 'der' }));
  expect(key.curve).toBe(name);
  expect(createECDH(namedCurve).setPrivateKey(key.d, 'hex').getPublicKey('hex')).toBe(key.public);
});

describe('importKeyFor', () => {
  it.each(targetsOf('sect283k1'))('gives back the curve that it got, on $backend', ({ curve }) => {
    for (const file of [stored('pkcs8.pem'), stored('spki-explicit.pem'), jwkOf(PUBLIC)]) {
      expect(importKeyFor([gls254, curve], file).curve).toBe(curve);
      expectRefusal(() => importKeyFor([gls254, k233], file), 'UNSUPPORTED_CURVE', /283/);
    }
  });

  it.each([['k283'], [[]], [[k283, null]], [undefined]])(
    'is a TypeError for the curve %#',
    (curves) => {
      expect(() => importKeyFor(curves, stored('pkcs8.pem'))).toThrow(TypeError);
    },
  );
});

describe.each(TARGETS)('normalizeSecretKey on $label', ({ curve, spec: { n } }) => {
  const width = curve.lengths.secretKey;

  it('pads and trims, and leaves its input unchanged', () => {
    for (const d of [1n, n >> 9n, n - 1n]) {
      for (const digits of [hex(d), hex(d, width), hex(d, width + 1), hex(d, 300)]) {
        const input = fromHex(digits);
        expect(normalizeSecretKey(curve, input)).toEqual(fromHex(hex(d, width)));
        expect(toHex(input)).toBe(digits);
      }
    }
  });

  it('reduces nothing', () => {
    for (const digits of ['', '00', hex(n), hex(n + 1n), `01${hex(1n, width)}`]) {
      expectRefusal(
        () => normalizeSecretKey(curve, fromHex(digits)),
        'INVALID_SECRET_KEY/out-of-range',
        'reduceScalar',
      );
    }
    expect(() => normalizeSecretKey(curve, '01')).toThrow(TypeError);
  });
});
