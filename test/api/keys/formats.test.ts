// What earlier releases wrote still opens, and what was deterministic is still written the same.
import { sign, verify } from 'binary-curves/ecdsa';
import { decryptKey, exportKey, importKeyFor } from 'binary-curves/keys';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../support/bytes.ts';
import { TARGETS } from '../../support/curves.ts';
import { generated } from '../../support/vectors.ts';

const [RAW, SIGNATURES, DERIVED] = ['raw', 'signatures', 'derived'].map((name) =>
  generated(`formats/1/${name}`),
);
const KEY_FILES = { ...generated('formats/1/key-files'), ...generated('formats/2/key-files') };
const ENCRYPTED = generated('formats/2/encrypted-keys');

describe.each(TARGETS.filter(({ name }) => name in RAW))('$label', ({ name, curve }) => {
  const raw = RAW[name];
  const [secretKey, publicKey, peer] = [raw.secretKey, raw.publicKey, raw.peer].map(fromHex);

  it('opens raw keys', () => {
    expect(toHex(curve.getPublicKey(secretKey))).toBe(raw.publicKey);
    expect(toHex(curve.utils.convertPublicKey(publicKey, false))).toBe(raw.publicKeyUncompressed);
    expect(curve.utils.convertPublicKey(fromHex(raw.publicKeyUncompressed), true)).toEqual(
      publicKey,
    );
    expect(toHex(curve.getSharedSecret(secretKey, peer))).toBe(raw.shared);
    expect(toHex(curve.getSharedSecret(secretKey, peer, { cofactor: true }))).toBe(
      raw.sharedCofactor,
    );
  });

  it('derives the same keys', async () => {
    for (const { options, algorithm, usages, key } of DERIVED[name]) {
      const salt = options.salt && fromHex(options.salt);
      const derived = await curve.deriveKey(secretKey, peer, {
        ...options,
        salt,
        extractable: true,
      });
      expect([derived.algorithm.name, derived.usages]).toEqual([algorithm, usages]);
      expect(toHex(new Uint8Array(await crypto.subtle.exportKey('raw', derived)))).toBe(key);
    }
  });

  it('opens key files, and writes them the same', () => {
    for (const { type, pem, der } of KEY_FILES[name]) {
      const key = type === 'spki' ? {} : { secretKey };
      const expected = { curve, publicKey: fromHex(raw.publicKeyUncompressed), ...key };
      expect(importKeyFor(curve, pem)).toEqual(expected);
      expect(importKeyFor(curve, fromHex(der))).toEqual(expected);
      expect(exportKey(curve, key.secretKey ?? publicKey, { type, format: 'pem' })).toBe(pem);
    }
  });

  if (name in ENCRYPTED)
    it('opens encrypted keys', async () => {
      for (const { passphrase, pem, der } of ENCRYPTED[name]) {
        const file = await decryptKey(pem ?? fromHex(der), passphrase);
        expect(importKeyFor(curve, file).secretKey).toEqual(secretKey);
      }
    });

  if (name in SIGNATURES)
    it('verifies signatures, and signs the same', () => {
      for (const { options, message, signature } of SIGNATURES[name]) {
        const extraEntropy = options.extraEntropy && fromHex(options.extraEntropy);
        const bytes = fromHex(message);
        expect(verify(curve, fromHex(signature), bytes, publicKey, options)).toBe(true);
        expect(
          toHex(sign(curve, bytes, secretKey, { ...options, extraEntropy, nonce: 'rfc6979' })),
        ).toBe(signature);
      }
    });
});
