import { execFileSync } from 'node:child_process';
import crypto from 'node:crypto';
import { sign, verify } from 'binary-curves/ecdsa';
import { importKey } from 'binary-curves/keys';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../support/bytes.ts';
import { BUILT_CURVES, isBuilt, targetsOf } from '../../support/curves.ts';
import { ROOT } from '../../support/tools.ts';
import { generated } from '../../support/vectors.ts';
import { element, HASHES, join, nodeName, Oracle, toBytes, toInteger } from './oracle.ts';

/** Orders as wide as the field and narrower, just above and below a power of 2, and long DER. */
const SAMPLE = ['sect163k1', 'sect233k1', 'sect283k1', 'sect409k1', 'sect571r1'];

describe.each(BUILT_CURVES.filter(({ name }) => SAMPLE.includes(name)))('$name', (spec) => {
  const oracle = new Oracle(spec);
  const { n } = spec;
  const d = oracle.randomScalar();
  const secretKey = oracle.scalar(d);
  const publicKey = oracle.publicKey(d);
  const message = oracle.bytes(20);
  const key = oracle.privateKeyObject(d);
  const halves = (compact: Uint8Array) =>
    [compact.subarray(0, oracle.width), compact.subarray(oracle.width)].map(toInteger);
  // The options are read in JavaScript, so one backend serves.
  const { curve } = targetsOf(spec.name)[0];

  it.each(HASHES)("takes Node's spellings of %s", (hash) => {
    const { signature } = oracle.signDigest(d, oracle.hash(message, hash), hash);
    for (const spelling of [nodeName(hash), nodeName(hash).toUpperCase()]) {
      const options = { hash: spelling as typeof hash };
      expect(sign(curve, message, secretKey, options)).toEqual(signature);
      expect(verify(curve, signature, message, publicKey, options)).toBe(true);
    }
  });

  it.each(['der', 'ieee-p1363'] as const)('reads %s as node:crypto does', (dsaEncoding) => {
    const theirs = crypto.sign('sha256', message, { key, dsaEncoding });
    const other = dsaEncoding === 'der' ? 'ieee-p1363' : 'der';
    for (const options of [{ dsaEncoding }, { format: dsaEncoding, dsaEncoding: other }] as const) {
      const ours = sign(curve, message, secretKey, options);
      expect(crypto.verify('sha256', message, { key, dsaEncoding }, ours)).toBe(true);
      expect(verify(curve, theirs, message, publicKey, options)).toBe(true);
    }
    expect(verify(curve, theirs, message, publicKey, { dsaEncoding: other })).toBe(false);
  });

  it('signs with the lower s on request', () => {
    const seen = new Set<boolean>();
    while (seen.size < 2) {
      const text = oracle.bytes(8);
      const [r, s] = halves(sign(curve, text, secretKey));
      seen.add(2n * s > n);
      const low = oracle.compact(r, 2n * s > n ? n - s : s);
      expect(sign(curve, text, secretKey, { lowS: true })).toEqual(low);
      const der = sign(curve, text, secretKey, { lowS: true, format: 'der' });
      expect(verify(curve, der, text, publicKey, { lowS: true, format: 'der' })).toBe(true);
    }
  });

  /** A signature with this s, and the key for which it is valid. */
  function withS(s: bigint) {
    const k = oracle.randomScalar();
    const r = oracle.abscissa(k) % n;
    const z = oracle.cut(oracle.hash(message));
    return { r, signer: oracle.publicKey(oracle.divide(s * k - z, r)) };
  }

  it('refuses the higher s on request, from (n + 1)/2 up', () => {
    for (const s of [1n, (n - 1n) / 2n, (n + 1n) / 2n, n - 1n]) {
      const { r, signer } = withS(s);
      const verdicts = [false, true].map((lowS) =>
        verify(curve, oracle.compact(r, s), message, signer, { lowS }),
      );
      expect(verdicts, `${s}`).toEqual([true, 2n * s < n]);
    }
  });

  it('takes a digest only at a length that a digest has', () => {
    const accepted = (options) =>
      [...Array(101).keys()].filter((length) => {
        const digest = oracle.bytes(length);
        try {
          return verify(curve, sign(curve, digest, secretKey, options), digest, publicKey, options);
        } catch (error) {
          expect(error).toBeInstanceOf(RangeError);
          expect(() => verify(curve, join(), digest, publicKey, options)).toThrow(RangeError);
          return false;
        }
      });
    const usual = [28, 32, 48, 64].filter((length) => length > oracle.width);
    expect(accepted({ prehash: false })).toEqual([...Array(oracle.width + 1).keys(), ...usual]);
    expect(accepted({ prehash: false, hash: 'SHA-256' })).toEqual([32]);
    expect(accepted({ prehash: false, hash: 'sha1' })).toEqual([20]);
  });

  it("writes and reads r and s at the field's width", () => {
    const options = { format: 'field' } as const;
    const compact = sign(curve, message, secretKey);
    const wide = join(...halves(compact).map((v) => toBytes(v, curve.lengths.sharedSecret)));
    expect(sign(curve, message, secretKey, options)).toEqual(wide);
    expect(verify(curve, wide, message, publicKey, options)).toBe(true);
    expect(verify(curve, compact, message, publicKey, options)).toBe(
      wide.length === compact.length,
    );
  });

  const any = { format: 'any' } as const;

  it("takes DER, compact and the field's width as 'any', and nothing else", () => {
    const der = crypto.sign('sha256', message, key);
    const compact = crypto.sign('sha256', message, { key, dsaEncoding: 'ieee-p1363' });
    const atWidth = (width: number) => join(...halves(compact).map((v) => toBytes(v, width)));
    const width = curve.lengths.sharedSecret;
    for (const signature of [der, compact, atWidth(width)]) {
      expect(verify(curve, signature, message, publicKey, any)).toBe(true);
      expect(verify(curve, signature, message.subarray(1), publicKey, any)).toBe(false);
      expect(verify(curve, join(signature, [0]), message, publicKey, any)).toBe(false);
    }
    expect(verify(curve, atWidth(width), message, publicKey)).toBe(width === oracle.width);
    expect(verify(curve, atWidth(width + 1), message, publicKey, any)).toBe(false);
    for (const position of [0, width]) {
      const altered = atWidth(width);
      altered[position] ^= 1;
      expect(verify(curve, altered, message, publicKey, any)).toBe(false);
    }
  });

  it('tries both readings of DER that is as long as r ‖ s', () => {
    const integer = (value: bigint) =>
      element(2, toBytes(value, Math.floor(value.toString(2).length / 8) + 1));
    const lengths = new Set<number>();
    for (let round = 0; !lengths.has(2 * oracle.width); round++) {
      const s = 1n << BigInt(8 * (oracle.width - 6 - (round % 4)));
      const { r, signer } = withS(s);
      const der = element(0x30, integer(r), integer(s));
      lengths.add(der.length);
      expect(verify(curve, der, message, signer, any)).toBe(true);
    }
  });
});

it.runIf(isBuilt('sect233k1'))("gives Bouncy Castle's signature at the field's width", () => {
  const { pkcs8, message, hash, signatureAtFieldWidth } = generated('field-width-signature');
  const { curve, secretKey } = importKey(fromHex(pkcs8));
  const options = { hash, format: 'field', nonce: 'rfc6979' } as const;
  expect(toHex(sign(curve, Buffer.from(message), secretKey, options))).toBe(signatureAtFieldWidth);
});

it.runIf(isBuilt('sect283k1'))('needs no memory in proportion to the message', () => {
  const script = `
    import { k283 } from 'binary-curves/k283';
    import { sign, verify } from 'binary-curves/ecdsa';
    const { secretKey, publicKey } = k283.keygen();
    const message = new Uint8Array(2 ** 23);
    const used = () => process.memoryUsage().arrayBuffers;
    const start = used();
    const signature = sign(k283, message, secretKey);
    const afterSign = used();
    const isValid = verify(k283, signature, message, publicKey);
    console.log(JSON.stringify([isValid, Math.max(afterSign, used()) - start]));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  const [isValid, growth] = JSON.parse(output);
  expect(isValid).toBe(true);
  expect(growth).toBeLessThan(2 ** 20);
});
