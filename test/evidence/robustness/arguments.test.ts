// Any value in any argument gives a result or a named error, and leaves the curve working.
import { CurveError } from 'binary-curves';
import { sign, verify } from 'binary-curves/ecdsa';
import { open, seal } from 'binary-curves/hpke';
import { describe, expect, it } from 'vitest';
import { TARGETS } from '../../support/curves.ts';
import { SAMPLE_CURVES } from '../../support/evidence.ts';
import { hostileValues } from './hostile.ts';

/** Each function with good arguments, options spelt out as arguments. */
async function goodCalls(curve) {
  const { secretKey, publicKey } = curve.keygen();
  const { getSharedSecret, getSharedSecrets, deriveKey, utils } = curve;
  const message = Uint8Array.of(1, 2, 3);
  const calls = [
    [curve.getPublicKey, secretKey, true],
    [getSharedSecret, secretKey, publicKey, {}],
    [(cofactor) => getSharedSecret(secretKey, publicKey, { cofactor }), true],
    [curve.keygen, undefined],
    [utils.randomSecretKey, new Uint8Array(curve.lengths.seed).fill(1)],
    [curve.getPublicKeys, [], true],
    [(key) => curve.getPublicKeys([key]), secretKey],
    [getSharedSecrets, [], {}],
    [curve.getSharedSecretsAsync, [], {}],
    [(signal) => curve.getSharedSecretsAsync([], { signal }), undefined],
    [(hash) => deriveKey(secretKey, publicKey, { info: '', hash }), 'SHA-512'],
    [(secretKey, publicKey) => getSharedSecrets([{ secretKey, publicKey }]), secretKey, publicKey],
    [deriveKey, secretKey, publicKey, { info: '' }],
    [curve.deriveBytes, secretKey, publicKey, { info: '' }],
    [(info, salt) => curve.deriveBytes(secretKey, publicKey, { info, salt }), '', message],
    [utils.isValidSecretKey, secretKey],
    [utils.isValidPublicKey, publicKey],
    [utils.convertPublicKey, publicKey, false],
    [curve.withBackend, curve.backend()],
  ];
  const signWith = (hash, format, prehash, extraEntropy) =>
    sign(curve, message, secretKey, { hash, format, prehash, extraEntropy });
  return [
    ...calls,
    [sign, curve, message, secretKey, {}],
    [signWith, 'SHA-256', 'der', true, message],
    [verify, curve, sign(curve, message, secretKey), message, publicKey, {}],
    [seal, curve, publicKey, message, {}],
    [open, curve, secretKey, await seal(curve, publicKey, message), {}],
  ];
}

async function outcomeOf(call) {
  try {
    return await call();
  } catch (error) {
    return error;
  }
}

describe.each(TARGETS.filter(({ name }) => SAMPLE_CURVES.includes(name)))('$label', ({ curve }) => {
  const { secretKey, publicKey } = curve.keygen();
  const exchange = () => curve.getSharedSecret(secretKey, publicKey);
  const secret = exchange();

  it('survives any value in any argument', async () => {
    const values = hostileValues([curve.lengths.secretKey, curve.lengths.publicKey]);
    for (const [fn, ...good] of await goodCalls(curve)) {
      await fn(...good);
      for (const position of good.keys()) {
        for (const [index, value] of values.entries()) {
          const outcome = await outcomeOf(() => fn(...good.with(position, value)));
          const named = outcome instanceof TypeError || outcome instanceof CurveError;
          if (outcome instanceof Error && !named) {
            expect.fail(`${fn.name} with value ${index} as argument ${position}: ${outcome.stack}`);
          }
        }
      }
      expect(exchange()).toEqual(secret);
    }
  });

  it('reads a resizable buffer at its length when the keys are copied', () => {
    const buffer = new ArrayBuffer(publicKey.length, { maxByteLength: 1000 });
    const tracking = new Uint8Array(buffer);
    const resizing = (length: number) => ({
      get cofactor() {
        buffer.resize(length);
        return false;
      },
    });
    for (const length of [0, publicKey.length - 1, 1000]) {
      buffer.resize(publicKey.length);
      tracking.set(publicKey);
      expect(curve.getSharedSecret(secretKey, tracking)).toEqual(secret);
      expect(() => curve.getSharedSecret(secretKey, tracking, resizing(length))).toThrow(
        expect.objectContaining({ code: 'INVALID_PUBLIC_KEY', reason: 'length' }),
      );
    }
  });

  it('is right when a getter calls it again in mid-batch', () => {
    const pair = {
      secretKey,
      get publicKey() {
        curve.keygen();
        return publicKey;
      },
    };
    expect(curve.getSharedSecrets([pair, pair])).toEqual([secret, secret]);
  });

  it('is right or throws when the stack runs out at any point', () => {
    const results = [];
    let overflows = 0;
    const descend = () => {
      try {
        descend();
      } catch {
        overflows++;
      }
      if (results.length < 3) results.push(exchange());
    };
    descend();
    expect(overflows).toBeGreaterThan(1);
    expect(results).toEqual([secret, secret, secret]);
  });
});
