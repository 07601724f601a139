import crypto from 'node:crypto';
import { sign, verify } from 'binary-curves/ecdsa';
import { describe, expect, it } from 'vitest';
import { BUILT_CURVES, targetsOf } from '../../support/curves.ts';
import { HASHES, nodeName, Oracle, once } from './oracle.ts';

const ENCODINGS = { compact: 'ieee-p1363', der: 'der' } as const;
const FORMATS = ['compact', 'der'] as const;

describe.each(BUILT_CURVES.filter(({ family }) => family !== 'gls'))('$name', (spec) => {
  const oracle = new Oracle(spec);
  const { n } = spec;
  const d = oracle.randomScalar();
  const secretKey = oracle.scalar(d);
  const publicKey = oracle.publicKey(d);
  const message = oracle.bytes(200);
  const keyObject = oracle.privateKeyObject(d);

  const signedByNode = once(() =>
    HASHES.flatMap((hash) =>
      FORMATS.map((format) => {
        const key = { key: keyObject, dsaEncoding: ENCODINGS[format] };
        return { options: { hash, format }, signature: crypto.sign(nodeName(hash), message, key) };
      }),
    ),
  );

  const deterministic = once(() => {
    const entropy = oracle.bytes(150);
    const hashed = HASHES.map((hash) => ({
      input: message,
      options: { hash },
      ...oracle.signDigest(d, oracle.hash(message, hash), hash),
    }));
    const hedged = HASHES.map((hash) => ({
      input: message,
      options: { hash, extraEntropy: entropy },
      ...oracle.signDigest(d, oracle.hash(message, hash), hash, entropy),
    }));
    const digests = [
      ...[0, 1, oracle.width - 1, oracle.width, 28, 32, 48, 64].map(oracle.bytes),
      ...[0n, n - 1n, n, n + 1n].map((z) => oracle.digestFor(z)),
      new Uint8Array(oracle.width).fill(0xff),
    ].map((input) => ({
      input,
      options: { prehash: false },
      ...oracle.signDigest(d, input, 'SHA-256'),
    }));
    // The core takes a seed of up to 256 bytes, and JavaScript a longer one.
    const room = 256 - 2 * oracle.width - spec.name.length;
    const atTheLimit = [room, room + 1].map(oracle.bytes).map((extraEntropy) => ({
      input: message,
      options: { extraEntropy },
      ...oracle.signDigest(d, oracle.hash(message), 'SHA-256', extraEntropy),
    }));
    // The core hashes up to 512 bytes, and the host more.
    const long = [512, 513].map(oracle.bytes).map((input) => ({
      input,
      options: {},
      ...oracle.signDigest(d, oracle.hash(input), 'SHA-256'),
    }));
    const unnamed = {
      input: message,
      options: { nonce: 'rfc6979', extraEntropy: entropy },
      ...oracle.signByRfc(d, oracle.hash(message), 'SHA-256', entropy),
    };
    return [...hashed, ...hedged, ...digests, ...atTheLimit, ...long, unnamed];
  });

  // An order just above a power of two refuses every second nonce; one just below, none in practice.
  if (n >> BigInt(oracle.bits - 2) === 2n) {
    it('has cases that refuse two nonces in a row', () => {
      expect(Math.max(...deterministic().map(({ refused }) => refused))).toBeGreaterThan(1);
    });
  }

  describe.each(targetsOf(spec.name))('$backend', ({ curve }) => {
    it('makes signatures that node:crypto accepts', () => {
      HASHES.forEach((hash, i) => {
        const format = FORMATS[i % 2] as 'compact' | 'der';
        const signature = sign(curve, message, secretKey, { hash, format, extraEntropy: true });
        const key = { key: keyObject, dsaEncoding: ENCODINGS[format] };
        const hex = Buffer.from(signature).toString('hex');
        expect(crypto.verify(nodeName(hash), message, key, signature), `${hash} ${hex}`).toBe(true);
      });
    });

    it("accepts node:crypto's signatures, for their message alone", () => {
      for (const { options, signature } of signedByNode()) {
        const note = `${options.hash} ${signature.toString('hex')}`;
        expect(verify(curve, signature, message, publicKey, options), note).toBe(true);
        expect(verify(curve, signature, message.subarray(1), publicKey, options), note).toBe(false);
      }
    });

    it('follows RFC 6979 for every hash, extra entropy and digests of each length and edge', () => {
      deterministic().forEach(({ input, options, signature }, i) => {
        expect(sign(curve, input, secretKey, options), `case ${i}`).toEqual(signature);
        expect(verify(curve, signature, input, publicKey, options), `case ${i}`).toBe(true);
      });
    });

    it('signs with the least and the greatest key', () => {
      for (const edge of [1n, n - 1n]) {
        const { signature } = oracle.signDigest(edge, oracle.hash(message), 'SHA-256');
        expect(sign(curve, message, oracle.scalar(edge))).toEqual(signature);
      }
    });
  });
});
