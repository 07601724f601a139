import { createHash } from 'node:crypto';
import { ecqvIssue, ecqvPublicKey, ecqvSecretKey, mqv, x963Kdf } from 'binary-curves/mqv';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../support/bytes.ts';
import { BUILT_CURVES, targetsOf } from '../../support/curves.ts';
import { published } from '../../support/vectors.ts';
import { toBytes, toInteger } from '../ecdsa/oracle.ts';
import { Reference } from './support.ts';

const [nist, gec2, kdf] = ['nist-fullmqv', 'gec2', 'x963-kdf'].map(published);

describe.each(BUILT_CURVES)('$name', (spec) => {
  const reference = new Reference(spec);
  const [u1, u2, v1, v2] = reference.randomScalars(4);
  const cut = (digest: Uint8Array) =>
    toInteger(digest) >> BigInt(Math.max(0, 8 * digest.length - (reference.orderBits - 1)));

  describe.each(targetsOf(spec.name))('$backend', ({ curve }) => {
    it('gives both sides x(h·s·s′·G)', () => {
      const top = 1n << BigInt(Math.ceil(reference.orderBits / 2));
      const s = (d1: bigint, d2: bigint) => d2 + ((reference.multiple(d2).x % top) + top) * d1;
      const z = reference.abscissa(BigInt(spec.cofactor) * s(u1, u2) * s(v1, v2));
      const side = ([d1, d2, peer1, peer2]: bigint[], compressed: boolean) =>
        mqv(
          curve,
          { secretKey: reference.scalar(d1), ephemeralSecretKey: reference.scalar(d2) },
          {
            publicKey: reference.point(peer1, compressed),
            ephemeralPublicKey: reference.point(peer2, compressed),
          },
        );
      expect(side([u1, u2, v1, v2], true)).toEqual(z);
      expect(side([v1, v2, u1, u2], false)).toEqual(z);
    });

    const width = curve.lengths.secretKey;
    it.each([16, width - 1, width, 100])(
      'reads a certificate whose digest has %i bytes',
      (length) => {
        const digest = new Uint8Array(length).fill(0xd7);
        const d = cut(digest) * u1 + v1;
        const certificate = {
          point: reference.point(u1),
          digest,
          caPublicKey: reference.point(v1),
        };
        expect(ecqvPublicKey(curve, certificate)).toEqual(reference.point(d));
        const response = {
          ...certificate,
          requestSecretKey: reference.scalar(u1),
          contribution: reference.scalar(v1),
        };
        expect(ecqvSecretKey(curve, response)).toEqual(reference.scalar(d));
      },
    );

    it('issues a new certificate each time, whose two keys match', () => {
      const hash = (point: Uint8Array) => createHash('sha256').update(point).digest();
      const points = [0, 1].map(() => {
        const caSecretKey = reference.scalar(v1);
        const { point, contribution } = ecqvIssue(curve, {
          requestPublicKey: reference.point(u1, false),
          caSecretKey,
          digestOf(given) {
            const digest = hash(given);
            for (const bytes of [given, caSecretKey]) bytes.fill(0);
            return digest;
          },
        });
        const certificate = { point, digest: hash(point), caPublicKey: reference.point(v1) };
        const requestSecretKey = reference.scalar(u1);
        const secretKey = ecqvSecretKey(curve, { ...certificate, requestSecretKey, contribution });
        const publicKey = ecqvPublicKey(curve, certificate);
        expect(curve.getPublicKey(secretKey)).toEqual(publicKey);
        const altered = {
          ...certificate,
          digest: hash(contribution),
          requestSecretKey,
          contribution,
        };
        expect(() => ecqvSecretKey(curve, altered)).toThrow(/does not give the certificate's key/);
        return toHex(point);
      });
      expect(points[0]).not.toBe(points[1]);
    });
  });
});

it.skipIf(!nist)("gives NIST's and GEC 2's secrets", () => {
  const cases = [...nist.cases, { ...gec2, z: gec2.ecmqv.z }].flatMap((each) =>
    targetsOf(each.curve).map(({ curve }) => ({ ...each, curve })),
  );
  expect(nist.cases.length).toBeGreaterThan(0);
  for (const { curve, u, v, z } of cases) {
    const [ours, theirs] = [u, v].map((side) =>
      [side.staticSecretKey, side.ephemeralSecretKey].map((hex) =>
        toBytes(BigInt(`0x${hex}`), curve.lengths.secretKey),
      ),
    );
    for (const [[secretKey, ephemeralSecretKey], peer] of [
      [ours, theirs],
      [theirs, ours],
    ]) {
      const [publicKey, ephemeralPublicKey] = peer.map((key) => curve.getPublicKey(key));
      const secret = mqv(
        curve,
        { secretKey, ephemeralSecretKey },
        { publicKey, ephemeralPublicKey },
      );
      expect(toHex(secret), curve.name).toBe(z);
    }
  }
});

describe('x963Kdf', () => {
  it.skipIf(!kdf)("gives NIST's and GEC 2's keys", () => {
    const fromGec2 = [gec2.ecdh, gec2.ecmqv].map((each) => ({
      ...each,
      hash: 'SHA-1',
      sharedInfo: '',
    }));
    for (const { hash, z, sharedInfo, keyData } of [...kdf.cases, ...fromGec2]) {
      const options = { hash, sharedInfo: fromHex(sharedInfo) };
      expect(toHex(x963Kdf(fromHex(z), keyData.length / 2, options))).toBe(keyData);
    }
  });

  it.each([0, 1, 32, 33, 257 * 32])('gives %i bytes of SHA-256 by default', (length) => {
    const secret = Buffer.from('secret');
    const blocks = Array.from({ length: 257 }, (_, i) =>
      createHash('sha256')
        .update(secret)
        .update(toBytes(BigInt(i + 1), 4))
        .digest('hex'),
    );
    expect(toHex(x963Kdf(secret, length))).toBe(blocks.join('').slice(0, 2 * length));
  });

  it.each([-1, 1.5, Number.NaN, 2 ** 31])('refuses the length %d', (length) => {
    expect(() => x963Kdf(new Uint8Array(1), length)).toThrow(/^length must be a whole number/);
  });
});
