import { generateKeyPairSync } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { k283 } from 'binary-curves';
import { importKey } from 'binary-curves/keys';
import { describe, expect, it } from 'vitest';
import {
  certificate,
  der,
  EC_PUBLIC_KEY,
  EXPECTED,
  integer,
  K283,
  malformed,
  pem,
  pkcs8,
  RESAVED,
  read,
  refuses,
  sec1,
  sequence,
  spki,
  stored,
  storedKey,
  text,
  unpem,
} from './support.ts';

const B283 = '06052b81040011';
const KEY = storedKey('sec1.pem') as Required<ReturnType<typeof storedKey>>;
const OTHER = storedKey('pkcs8.pem');

describe('the stored files', () => {
  it.each(Object.entries(EXPECTED))('%s', (name, { refuse }) => {
    for (const data of name.endsWith('.der') ? [stored(name)] : [stored(name), text(name)]) {
      if (refuse === 'encrypted') refuses(data, 'INVALID_KEY_FILE/encrypted', 'openssl pkey -in');
      else if (refuse) refuses(data, 'UNSUPPORTED_CURVE', 'prime256v1');
      else expect(read(data)).toEqual(storedKey(name));
    }
  });

  it.each(Object.entries(RESAVED))('read the same as %s', (_, resave) => {
    for (const name of ['sec1-with-params.pem', 'pkcs8.pem', 'spki.pem', 'certificate.pem']) {
      expect(read(resave(text(name)))).toEqual(storedKey(name));
    }
    refuses(resave(text('sec1-encrypted.pem')), 'INVALID_KEY_FILE/encrypted');
  });
});

describe('the argument and the result', () => {
  it('gives the curve object, fresh arrays, and no secretKey for a public key', () => {
    const { curve, secretKey, publicKey } = importKey(stored('pkcs8.der'));
    expect(curve).toBe(k283);
    expect([secretKey?.buffer.byteLength, publicKey.buffer.byteLength]).toEqual([36, 73]);
    expect(Object.keys(importKey(stored('spki.der')))).toEqual(['curve', 'publicKey']);
  });

  it('takes any Uint8Array and leaves it unchanged', () => {
    const file = stored('pkcs8.der');
    for (const view of [
      new Uint8Array(file.length + 3).subarray(3),
      new Uint8Array(new SharedArrayBuffer(file.length)),
      runInNewContext(`new Uint8Array(${file.length})`),
      Buffer.alloc(file.length),
    ]) {
      view.set(file);
      expect(read(view)).toEqual(storedKey('pkcs8.der'));
      expect(Buffer.from(view)).toEqual(file);
    }
  });

  it.each([[undefined], [null], [7], [[48]], [new Uint16Array(8)], [{ key: 'x' }]])(
    'is a TypeError for %o',
    (data) => {
      expect(() => importKey(data as never)).toThrow(TypeError);
      expect(() => importKey(data as never)).toThrow(/^data must be/);
    },
  );
});

describe('several blocks', () => {
  it('gives the private key wherever it stands', () => {
    const own = pem('CERTIFICATE', certificate('ca', 'device', KEY.public));
    const others = text('prime256v1-spki.pem') + own + pem('X509 CRL', der(5));
    expect(read(others + text('sec1.pem'))).toEqual(KEY);
    expect(read(text('sec1.pem') + others)).toEqual(KEY);
  });

  it('gives the first public key or certificate, as in a chain', () => {
    const chain = text('certificate.pem') + text('prime256v1-spki.pem') + text('spki.pem');
    expect(read(chain)).toEqual(storedKey('certificate.pem'));
  });

  it('ignores damage to a block that it does not need', () => {
    expect(read(`${text('certificate.pem').slice(0, 99)}\n${text('sec1.pem')}`)).toEqual(KEY);
  });

  it('never falls back to a certificate when the private key is unreadable', () => {
    const certificate = text('certificate.pem');
    refuses(certificate + text('pkcs8-encrypted.pem'), 'INVALID_KEY_FILE/encrypted');
    refuses(certificate + text('prime256v1-pkcs8.pem'), 'UNSUPPORTED_CURVE');
    malformed(certificate + text('sec1.pem').slice(0, 99), '-----END EC PRIVATE KEY-----');
    malformed(certificate + text('sec1.pem').slice(9), '-----BEGIN EC PRIVATE KEY-----');
  });

  it('does not choose between two private keys', () => {
    malformed(text('sec1.pem') + text('pkcs8.pem'), 'different private keys');
    expect(read(text('sec1.pem') + pem('PRIVATE KEY', pkcs8(K283, sec1(KEY.d))))).toEqual(KEY);
  });

  it('takes the curve from a parameters block when the key names none', () => {
    const key = pem('EC PRIVATE KEY', sec1(KEY.d));
    expect(read(pem('EC PARAMETERS', Buffer.from(K283, 'hex')) + key)).toEqual(KEY);
    malformed(key, 'which curve');
  });

  it('does not mistake PEM text inside DER for the key', () => {
    const point = spki(K283, KEY.public);
    const name = sequence(der(0x0c, stored('pkcs8.pem')));
    const body = sequence(integer(1), sequence(), name, sequence(), name, point);
    const certificate = sequence(body, sequence(), der(0x03, '00'));
    expect(read(certificate)).toEqual({ curve: KEY.curve, public: KEY.public });
    malformed(Buffer.concat([certificate, Buffer.from('trailer')]), 'stray bytes');
  });
});

describe('the structures', () => {
  const version2 = (point: string) =>
    sequence(
      integer(1),
      sequence(EC_PUBLIC_KEY, K283),
      der(0x04, sec1(KEY.d)),
      der(0xa0, sequence('0603551d0f', der(0x31, '03020088'))),
      der(0x81, '00', point),
    );

  it('reads either private format under either label', () => {
    expect(read(pem('EC PRIVATE KEY', pkcs8(K283, sec1(KEY.d))))).toEqual(KEY);
    expect(read(pem('PRIVATE KEY', sec1(KEY.d, K283)))).toEqual(KEY);
  });

  it('refuses a public key labelled private, and the reverse', () => {
    malformed(pem('PRIVATE KEY', stored('spki.der')), 'label');
    malformed(pem('PUBLIC KEY', stored('pkcs8.der')), 'label');
  });

  it('reads PKCS#8 version 2 with attributes, and BER lengths', () => {
    expect(read(version2(KEY.public))).toEqual(KEY);
    expect(read(Buffer.from(`30800201010424${KEY.d}a08107${K283}0000`, 'hex'))).toEqual(KEY);
  });

  it('reads DER with a line break after it, and nothing else', () => {
    const file = stored('sec1.der');
    expect(read(Buffer.concat([file, Buffer.from('\r\n')]))).toEqual(storedKey('sec1.der'));
    malformed(Buffer.concat([file, Buffer.from([0])]), 'stray bytes');
    malformed(pem('EC PRIVATE KEY', Buffer.concat([file, file])), 'stray bytes');
  });

  it('reports an embedded public key that does not match', () => {
    const offCurve = `${KEY.public.slice(0, -2)}00`;
    for (const point of [OTHER.public, offCurve, '00', KEY.public.slice(2)]) {
      for (const file of [
        sec1(KEY.d, K283, point),
        pkcs8(K283, sec1(KEY.d, undefined, point)),
        version2(point),
      ]) {
        refuses(file, 'INVALID_KEY_FILE/mismatch');
      }
    }
  });

  it('reports a compressed public key with the wrong sign', () => {
    const { publicKey } = importKey(text('sec1.pem'));
    const negated = Buffer.from(k283.utils.convertPublicKey(publicKey, true));
    negated.writeUint8(negated.readUint8(0) ^ 1);
    refuses(sec1(KEY.d, K283, negated.toString('hex')), 'INVALID_KEY_FILE/mismatch');
  });

  it('reports two curves in one key', () => {
    refuses(pkcs8(K283, sec1(KEY.d, B283)), 'INVALID_KEY_FILE/mismatch', /283k1 and sect283r1/);
  });

  it('checks public keys as every other function does', () => {
    const orderTwo = `04${'00'.repeat(71)}01`;
    refuses(spki(K283, orderTwo), 'INVALID_PUBLIC_KEY/not-in-subgroup');
    refuses(spki(K283, '00'), 'INVALID_PUBLIC_KEY/infinity');
    refuses(spki(K283, `${KEY.public.slice(0, -2)}00`), 'INVALID_PUBLIC_KEY/not-on-curve');
  });

  it('refuses unknown versions and fields, and wrong inner lengths', () => {
    const fields = [der(0x04, KEY.d), der(0xa0, K283)];
    malformed(sequence(integer(2), ...fields), 'version');
    malformed(sequence(integer(1), ...fields, der(0xa2, der(0x03, '00'))), 'field');
    malformed(sequence(integer(1), der(0x04, KEY.d), `a006${K283}`));
    malformed(sequence(sequence(EC_PUBLIC_KEY, K283), der(0x03, '01', KEY.public)), 'whole');
    malformed(spki('0500', KEY.public), 'which curve');
  });
});

describe('what is not a key on our curves', () => {
  it.each([
    ['rsa', 'RSA', { modulusLength: 512 }],
    ['ed25519', 'Ed25519', {}],
    ['x25519', 'X25519', {}],
  ])('names %s', (type, name, options) => {
    const { privateKey, publicKey } = generateKeyPairSync(type as 'rsa', options as never);
    refuses(privateKey.export({ type: 'pkcs8', format: 'pem' }), 'UNSUPPORTED_CURVE', name);
    refuses(publicKey.export({ type: 'spki', format: 'der' }), 'UNSUPPORTED_CURVE', name);
    if (type !== 'rsa') return;
    refuses(privateKey.export({ type: 'pkcs1', format: 'pem' }), 'UNSUPPORTED_CURVE', name);
    refuses(privateKey.export({ type: 'pkcs1', format: 'der' }), 'UNSUPPORTED_CURVE', name);
  });

  it('gives the OID of a curve that it cannot name', () => {
    refuses(spki('06032a0304', KEY.public), 'UNSUPPORTED_CURVE', '1.2.3.4');
  });

  it('says what went wrong in the usual mistakes', () => {
    malformed('', 'empty');
    malformed(new Uint8Array(), 'empty');
    malformed('keys/device.pem', 'not its path');
    malformed(text('pkcs8.der'), 'DER as bytes');
    malformed(Buffer.from(KEY.public, 'hex'), 'Raw keys');
    malformed(pem('EC PARAMETERS', Buffer.from(K283, 'hex')), 'no key');
    malformed(text('sec1.pem').replace('\n', '\n?'), 'not base64');
    malformed(text('sec1-no-public.pem').replace(/(?<=\n.{20})./, '_'), 'not base64');
    malformed(sequence(integer(5), integer(7)), 'no PKCS#8');
  });

  it('refuses every truncation', () => {
    for (const file of [stored('pkcs8.der'), unpem(stored('certificate.pem'))]) {
      for (let length = 0; length < file.length; length++) malformed(file.subarray(0, length));
    }
  });
});
