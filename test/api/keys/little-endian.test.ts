import { createECDH } from 'node:crypto';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { getCurve, gls254 } from 'binary-curves';
import {
  publicKeyFromLittleEndian,
  publicKeyToLittleEndian,
  secretKeyFromLittleEndian,
  secretKeyToLittleEndian,
  sharedSecretToLittleEndian,
} from 'binary-curves/keys';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fromHex, seededBytes, toHex } from '../../support/bytes.ts';
import { targetsOf } from '../../support/curves.ts';
import { generated } from '../../support/vectors.ts';
import { makeProject, readPage } from '../../tools/docs/pages.ts';
import { expectRefusal, hex, SECT_SPECS } from './support.ts';

it.each(targetsOf('sect163r2'))(
  "agrees with a device's B-163 exchange on $backend",
  ({ curve }) => {
    const peer =
      'fa74d78ca6a5c08506b749985428c0c80f9bb66b02000000de8b395e43bb9c93325fd26078a75c3878213bd100000000';
    const secretKey = fromHex('0114131211100f0e0d0c0b0a090807060504030201');
    const publicKey = publicKeyFromLittleEndian(curve, fromHex(peer));
    expect(toHex(curve.getSharedSecret(secretKey, publicKey))).toBe(
      '0535022c08dbd7cc9874306644115328ad07ab1e50',
    );
    expect(toHex(publicKeyToLittleEndian(curve, publicKey))).toBe(peer);
  },
);

// The device is OpenSSL, with every integer laid out as tiny-ECDH lays it out.
it.each(targetsOf('sect163r2'))("gives Huami's session bytes on $backend", ({ curve }) => {
  const random = seededBytes('huami');
  const toWords = (digits: string) => Buffer.from(digits.padStart(48, '0'), 'hex').reverse();
  const party = () => {
    const d = hex(BigInt.asUintN(162, BigInt(`0x${toHex(random(24))}`)));
    const ecdh = createECDH('sect163r2');
    ecdh.setPrivateKey(d, 'hex');
    const point = ecdh.getPublicKey('hex');
    const sent = Buffer.concat([point.slice(2, 44), point.slice(44)].map(toWords));
    return { ecdh, stored: toWords(d), sent };
  };
  for (let handshake = 0; handshake < 60; handshake++) {
    const [phone, watch] = [party(), party()];
    const secretKey = secretKeyFromLittleEndian(curve, phone.stored);
    const secret = curve.getSharedSecret(secretKey, publicKeyFromLittleEndian(curve, watch.sent));
    const expected = toWords(watch.ecdh.computeSecret(phone.ecdh.getPublicKey()).toString('hex'));
    expect(toHex(publicKeyToLittleEndian(curve, curve.getPublicKey(secretKey)))).toBe(
      toHex(phone.sent),
    );
    expect(toHex(sharedSecretToLittleEndian(curve, secret))).toBe(toHex(expected));
  }
});

describe.each(SECT_SPECS)('$name', ({ name, polynomial: [bits], gx, gy, n }) => {
  const curve = getCurve(name);
  const width = 4 * Math.ceil(bits / 32);
  const words = (x: bigint, y: bigint) =>
    Buffer.from(hex(y, width) + hex(x, width), 'hex').reverse();
  const ecdh = createECDH(name);
  ecdh.setPrivateKey(Buffer.from([1]));

  it('converts both ways and leaves its input unchanged', () => {
    const input = words(gx, gy);
    expect(toHex(publicKeyFromLittleEndian(curve, input))).toBe(ecdh.getPublicKey('hex'));
    for (const format of ['uncompressed', 'compressed', 'hybrid'] as const) {
      const point = fromHex(ecdh.getPublicKey('hex', format));
      expect(toHex(publicKeyToLittleEndian(curve, point))).toBe(toHex(input));
      expect(toHex(point)).toBe(ecdh.getPublicKey('hex', format));
    }
  });

  it('converts secrets, and leaves its input unchanged', () => {
    const word = (value: bigint) => Buffer.from(hex(value, width), 'hex').reverse();
    for (const d of [1n, n >> 20n, n - 1n]) {
      const input = word(d);
      expect(toHex(secretKeyFromLittleEndian(curve, input))).toBe(hex(d, curve.lengths.secretKey));
      expect(input).toEqual(word(d));
      const secretKey = fromHex(hex(d, curve.lengths.secretKey));
      expect(toHex(secretKeyToLittleEndian(curve, secretKey))).toBe(toHex(input));
      expect(toHex(secretKey)).toBe(hex(d, curve.lengths.secretKey));
    }
    for (const d of [0n, n, 1n + (1n << BigInt(8 * width - 1))]) {
      const convert = () => secretKeyFromLittleEndian(curve, word(d));
      expectRefusal(convert, 'INVALID_SECRET_KEY/out-of-range', /tiny-ECDH.*reduceScalar/);
    }
    const order = fromHex(hex(n, curve.lengths.secretKey));
    expectRefusal(() => secretKeyToLittleEndian(curve, order), 'INVALID_SECRET_KEY/out-of-range');
    const secret = fromHex(hex(gx, curve.lengths.sharedSecret));
    expect(toHex(sharedSecretToLittleEndian(curve, secret))).toBe(toHex(word(gx)));
    expect(toHex(secret)).toBe(hex(gx, curve.lengths.sharedSecret));
    for (const convert of [
      secretKeyFromLittleEndian,
      secretKeyToLittleEndian,
      sharedSecretToLittleEndian,
    ]) {
      expectRefusal(() => convert(curve, word(1n).subarray(0, 20)), 'INVALID_SECRET_KEY/length');
    }
  });

  it('refuses every set bit above the field', () => {
    for (let bit = BigInt(bits); bit < 8 * width; bit++) {
      for (const input of [words(gx | (1n << bit), gy), words(gx, gy | (1n << bit))]) {
        expectRefusal(
          () => publicKeyFromLittleEndian(curve, input),
          'INVALID_PUBLIC_KEY/out-of-range',
        );
      }
    }
  });

  it('refuses wrong lengths and invalid points', () => {
    const from = (input: Uint8Array) => () => publicKeyFromLittleEndian(curve, input);
    expectRefusal(
      from(words(gx, gy).subarray(1)),
      'INVALID_PUBLIC_KEY/length',
      `${2 * width} bytes`,
    );
    expectRefusal(from(ecdh.getPublicKey()), 'INVALID_PUBLIC_KEY/length');
    expectRefusal(from(words(gx, gy ^ 1n)), 'INVALID_PUBLIC_KEY/not-on-curve');
    expectRefusal(
      () => publicKeyToLittleEndian(curve, new Uint8Array(1)),
      'INVALID_PUBLIC_KEY/infinity',
    );
  });
});

it.each([
  ['bytes', publicKeyFromLittleEndian],
  ['publicKey', publicKeyToLittleEndian],
  ['bytes', secretKeyFromLittleEndian],
  ['secretKey', secretKeyToLittleEndian],
  ['secret', sharedSecretToLittleEndian],
])('checks the curve and the type of %s', (argument, convert) => {
  expect(() => convert(getCurve('k283'), 'fa74' as never)).toThrow(`${argument} must be`);
  expect(() => convert('k283' as never, new Uint8Array(72))).toThrow(TypeError);
  expectRefusal(() => convert(gls254, new Uint8Array(64)), 'UNSUPPORTED_CURVE', 'gls254');
});

it.each(targetsOf('sect233k1'))(
  "converts tiny-ECDH's base -2 as the docs do, on $backend",
  ({ curve }) => {
    const folder = makeProject(readPage('docs/keys.md'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const { secretKeyFromTinyEcdh } = createRequire(`${folder}/`)('./tiny-ecdh.mjs');
    const { deviceSecretLittleEndian, devicePublicLittleEndian, expected } =
      generated('tiny-koblitz');
    const secretKey = secretKeyFromTinyEcdh(curve, fromHex(deviceSecretLittleEndian));
    expect(toHex(secretKey)).toBe(expected.secretKey);
    const publicKey = publicKeyToLittleEndian(curve, curve.getPublicKey(secretKey));
    expect(toHex(publicKey)).toBe(devicePublicLittleEndian);
  },
);
