import { runInNewContext } from 'node:vm';
import { sign, verify } from 'binary-curves/ecdsa';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { nonces } from '../../../ts/src/protocols/ecdsa/nonces.ts';
import { targetsOf } from '../../support/curves.ts';
import { join, Oracle } from './oracle.ts';

// For arguments of the wrong type.
const anySign = sign as (...values: unknown[]) => Uint8Array;
const anyVerify = verify as (...values: unknown[]) => boolean;

const FORMS: Record<string, (bytes: Uint8Array) => Uint8Array> = {
  'a Buffer': (bytes) => Buffer.from(bytes),
  'a view at an odd offset': (bytes) => join([9, 9, 9], bytes, [9]).subarray(3, -1),
  'an array of another realm': (bytes) => runInNewContext('Uint8Array').from(bytes),
  'an array that lies about itself': (bytes) =>
    Object.defineProperties(join(bytes), {
      byteOffset: { value: 1 },
      buffer: { value: new ArrayBuffer(200) },
      subarray: { value: () => join() },
    }),
  'shared memory': (bytes) => {
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
    shared.set(bytes);
    return shared;
  },
};

afterEach(() => vi.restoreAllMocks());

describe.each(targetsOf('sect283k1'))('$label', ({ curve, spec }) => {
  const oracle = new Oracle(spec);
  const d = oracle.randomScalar();
  const secretKey = oracle.scalar(d);
  const publicKey = oracle.publicKey(d);
  const message = oracle.bytes(100);
  const { signature } = oracle.signDigest(d, oracle.hash(message), 'SHA-256');

  it('defaults to SHA-256, compact and deterministic', () => {
    const unset = { hash: undefined, format: undefined, prehash: undefined };
    for (const options of [undefined, {}, unset, { extraEntropy: false }]) {
      expect(sign(curve, message, secretKey, options)).toEqual(signature);
      expect(verify(curve, signature, message, publicKey, options)).toBe(true);
    }
    expect(sign(curve, oracle.hash(message), secretKey, { prehash: false })).toEqual(signature);
  });

  it.each(['compact', 'der'] as const)('returns a fresh, exactly sized %s array', (format) => {
    const result = sign(curve, message, secretKey, { format });
    expect(result.constructor).toBe(Uint8Array);
    expect(result.buffer.byteLength).toBe(result.length);
    expect(sign(curve, message, secretKey, { format }).buffer).not.toBe(result.buffer);
  });

  it.each(Object.entries(FORMS))('takes %s and leaves it as it was', (_, form) => {
    const entropy = oracle.bytes(10);
    const hedged = oracle.signDigest(d, oracle.hash(message), 'SHA-256', entropy).signature;
    const originals = [message, secretKey, entropy, hedged, publicKey];
    const [m, key, extraEntropy, s, point] = originals.map(form);
    expect(anySign(curve, m, key, { extraEntropy })).toEqual(hedged);
    expect(anyVerify(curve, s, m, point)).toBe(true);
    expect([m, key, extraEntropy, s, point].map((bytes) => join(bytes ?? []))).toEqual(originals);
  });

  it('hedges with fresh randomness, and draws none otherwise', () => {
    const hedged = [0, 1].map(() => sign(curve, message, secretKey, { extraEntropy: true }));
    expect(new Set([signature, ...hedged].map(String)).size).toBe(3);
    for (const each of hedged) expect(verify(curve, each, message, publicKey)).toBe(true);

    vi.spyOn(globalThis.crypto, 'getRandomValues').mockImplementation(() => {
      throw new Error('no entropy');
    });
    expect(() => sign(curve, message, secretKey, { extraEntropy: true })).toThrow('no entropy');
    expect(sign(curve, message, secretKey)).toEqual(signature);
  });

  it('is not disturbed by a getter that signs', () => {
    const options = {
      get extraEntropy() {
        return sign(curve, publicKey, oracle.scalar(1n)).length === 0;
      },
    };
    expect(sign(curve, message, secretKey, options)).toEqual(signature);
  });

  it.each([
    ['length', secretKey.subarray(1)],
    ['length', publicKey],
    ['length', join()],
    ['out-of-range', oracle.scalar(0n)],
    ['out-of-range', oracle.scalar(spec.n)],
  ])('refuses a secret key for its %s, and recovers', (reason, key) => {
    const refusal = expect.objectContaining({ code: 'INVALID_SECRET_KEY', reason });
    expect(() => sign(curve, message, key)).toThrow(refusal);
    expect(sign(curve, message, secretKey)).toEqual(signature);
  });

  it.each([
    ['curve', () => anySign('k283', message, secretKey)],
    ['curve', () => anyVerify({ ...curve }, signature, message, publicKey)],
    ['message', () => anySign(curve, 'text', secretKey)],
    ['message', () => anyVerify(curve, signature, message.buffer, publicKey)],
    ['secretKey', () => anySign(curve, message, [...secretKey])],
    ['signature', () => anyVerify(curve, 'abcd', message, publicKey)],
    ['publicKey', () => anyVerify(curve, signature, message)],
    ['options', () => anySign(curve, message, secretKey, 'SHA-1')],
    ['options', () => anyVerify(curve, signature, message, publicKey, null)],
    ['options.hash', () => anySign(curve, message, secretKey, { hash: 'sha3-256' })],
    ['options.hash', () => anyVerify(curve, join(), message, publicKey, { hash: 'toString' })],
    ['options.format', () => anySign(curve, message, secretKey, { format: 'DER' })],
    ['options.format', () => anySign(curve, message, secretKey, { format: 'any' })],
    ['options.dsaEncoding', () => anySign(curve, message, secretKey, { dsaEncoding: 'raw' })],
    ['options.lowS', () => anyVerify(curve, signature, message, publicKey, { lowS: 1 })],
    ['options.prehash', () => anySign(curve, message, secretKey, { prehash: 0 })],
    ['options.nonce', () => anySign(curve, message, secretKey, { nonce: 'random' })],
    ['options.extraEntropy', () => anySign(curve, message, secretKey, { extraEntropy: 'abc' })],
  ])('names a bad %s in a TypeError', (name, call) => {
    expect(call).toThrow(TypeError);
    expect(call).toThrow(new RegExp(`^${name} must be`));
  });
});

it('hands over for wiping all that leads to a nonce of a hash that the core lacks', () => {
  const held = [];
  const hold = (bytes) => held[held.push(bytes) - 1];
  const nonce = nonces(undefined, 'SHA-384', [join([1, 2, 3])], 281, hold)();
  // The seed, K, V, the stream and the nonce.
  expect(held.map(({ length }) => length)).toEqual([3, 48, 48, 48, 36]);
  expect(held).toContain(nonce);
});

it.each(targetsOf('gls254').slice(0, 1))("has no nonce of the RFC's on $name", ({ curve }) => {
  const { secretKey } = curve.keygen();
  expect(() => sign(curve, secretKey, secretKey, { nonce: 'rfc6979' })).toThrow(TypeError);
});
