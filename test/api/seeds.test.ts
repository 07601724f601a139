import { mapHashToField } from '@noble/curves/abstract/modular.js';
import { describe, expect, it } from 'vitest';
import { toHex as integerToHex } from '../../ts/tools/model/integers.ts';
import { fromHex, seededBytes, toHex } from '../support/bytes.ts';
import { TARGETS, targetsOf } from '../support/curves.ts';
import { refusalOf } from '../support/errors.ts';
import { secretKeyOf } from './checks.ts';

describe.each(TARGETS)('a seed: $label', ({ curve, spec }) => {
  const { keygen, lengths, utils } = curve;

  it('gives the key that @noble/curves would', () => {
    const draw = seededBytes(`${spec.name} seeds`);
    expect(lengths.seed).toBe(lengths.secretKey + Math.ceil(lengths.secretKey / 2));
    for (let i = 0; i < 20; i++) {
      const seed = draw(lengths.seed);
      expect(toHex(utils.randomSecretKey(seed))).toBe(toHex(mapHashToField(seed, spec.n)));
    }
  });

  it('is refused if it is all zeros', () => {
    const refusal = refusalOf(() => keygen(new Uint8Array(lengths.seed)));
    expect(refusal).toBe('INVALID_SECRET_KEY/out-of-range');
  });

  it('gives keys from 1 to n-1 at the edges, with their public keys', () => {
    const largest = (1n << BigInt(8 * lengths.seed)) - 1n;
    for (const value of [1n, spec.n - 2n, spec.n - 1n, spec.n, largest]) {
      const secretKey = secretKeyOf(curve, (value % (spec.n - 1n)) + 1n);
      const publicKey = curve.getPublicKey(secretKey);
      expect(keygen(fromHex(integerToHex(value, lengths.seed)))).toEqual({ secretKey, publicKey });
    }
  });
});

describe.each(targetsOf('gls254'))('a seed: $label', ({ curve }) => {
  const seed = seededBytes('seed')(curve.lengths.seed);

  it.each([curve.keygen, curve.utils.randomSecretKey])('of the wrong kind is refused', (make) => {
    for (const length of [0, 32, 47, 49, 300]) {
      expect(refusalOf(() => make(new Uint8Array(length)))).toBe('INVALID_SECRET_KEY/length');
    }
    for (const value of [toHex(seed), [...seed], seed.buffer, null, 0, {}]) {
      expect(() => make(value)).toThrow(/^seed must be a Uint8Array/);
      expect(() => [value].map(make)).toThrow(/^seed must be a Uint8Array/);
    }
  });

  it.each([curve.keygen, curve.utils.randomSecretKey])('that was wiped is refused', (make) => {
    expect(refusalOf(() => make(new Uint8Array(48)))).toBe('INVALID_SECRET_KEY/out-of-range');
  });
});
