import { describe, expect, it } from 'vitest';
import { TARGETS, targetsOf } from '../support/curves.ts';
import { describeOutcome } from '../support/errors.ts';
import { secretKeyOf, seededScalars } from './checks.ts';

describe.each(TARGETS)('getSharedSecrets: $label', ({ curve, spec }) => {
  const keys = seededScalars(spec, 'batch', 5).map((k) => secretKeyOf(curve, k));
  const good = keys.map((secretKey, i) => {
    const publicKey = curve.getPublicKey(keys[(i + 1) % keys.length], i % 2 === 0);
    return { secretKey, publicKey, expected: curve.getSharedSecret(secretKey, publicKey) };
  });
  const offCurve = good[1].publicKey.map((byte, i, all) =>
    i === all.length - 1 ? byte ^ 1 : byte,
  );
  const order2 = new Uint8Array(curve.lengths.publicKey).fill(2, 0, 1);
  const bad = [
    { secretKey: keys[0].slice(1), expected: 'INVALID_SECRET_KEY/length' },
    { secretKey: secretKeyOf(curve, 0n), expected: 'INVALID_SECRET_KEY/out-of-range' },
    { publicKey: offCurve, expected: 'INVALID_PUBLIC_KEY/not-on-curve' },
    { publicKey: order2, expected: 'INVALID_PUBLIC_KEY/not-in-subgroup' },
    { publicKey: new Uint8Array(1000), expected: 'INVALID_PUBLIC_KEY/length' },
    {
      secretKey: secretKeyOf(curve, spec.n),
      publicKey: offCurve,
      expected: 'INVALID_SECRET_KEY/out-of-range',
    },
  ].map((fault) => ({ ...good[0], ...fault }));

  function check(count: number, isBad: (index: number) => boolean) {
    let faults = 0;
    const pairs = Array.from({ length: count }, (_, i) =>
      isBad(i) ? bad[faults++ % bad.length] : good[i % good.length],
    );
    const results = curve.getSharedSecrets(pairs).map(describeOutcome);
    expect(results).toEqual(pairs.map(({ expected }) => expected));
  }

  it('agrees with single calls, around the size of the batches that the core takes', () => {
    for (const count of [0, 1, 2, 3, 16, 17]) check(count, () => false);
  });

  it('puts each error in its place and answers the other pairs', () => {
    check(20, (i) => i % 2 === 0);
    check(20, (i) => i % 3 !== 0);
    check(40, () => true);
  });

  it('multiplies by the cofactor when asked', () => {
    const options = { cofactor: true };
    const singly = good.map((pair) =>
      curve.getSharedSecret(pair.secretKey, pair.publicKey, options),
    );
    expect(curve.getSharedSecrets(good, options)).toEqual(singly);
    expect(singly[0]).not.toEqual(good[0].expected);
  });

  it.each([undefined, false])('has getPublicKeys, with isCompressed %s', (isCompressed) => {
    const cases = [
      ...keys.map((key) => [key, curve.getPublicKey(key, isCompressed)]),
      ...[bad[0], bad[1], bad[5]].map(({ secretKey, expected }) => [secretKey, expected]),
    ];
    for (const count of [0, 1, 3, 19]) {
      const chosen = Array.from({ length: count }, (_, i) => cases[(3 * i) % cases.length]);
      const results = curve.getPublicKeys(
        chosen.map(([key]) => key),
        isCompressed,
      );
      expect(results.map(describeOutcome)).toEqual(chosen.map(([, expected]) => expected));
    }
  });
});

describe.each(targetsOf('gls254'))('getSharedSecrets: $label', ({ curve }) => {
  it('throws for a wrong type, wherever it is', () => {
    const pair = curve.keygen();
    expect(() => curve.getSharedSecrets(pair)).toThrow(/^pairs must be an array/);
    expect(() => curve.getSharedSecrets([pair, null])).toThrow(/^pairs\[1\].secretKey must be/);
    expect(() => curve.getSharedSecrets(new Array(2 ** 22))).toThrow(TypeError);
    expect(() => curve.getSharedSecrets([], { cofactor: 1 })).toThrow(/^options.cofactor must be/);
    expect(() => curve.getPublicKeys(pair.secretKey)).toThrow(/^secretKeys must be an array/);
    expect(() => curve.getPublicKeys([pair.secretKey, '01'])).toThrow(/^secretKeys\[1\] must be/);
    expect(() => curve.getPublicKeys([], 'false')).toThrow(/^isCompressed must be/);
  });

  it('refuses more than 4,194,304 before it reads one', async () => {
    const list = Object.defineProperty(new Array(2 ** 22 + 1), 0, {
      get: () => expect.fail('read'),
    });
    expect(() => curve.getSharedSecrets(list)).toThrow(RangeError);
    expect(() => curve.getPublicKeys(list)).toThrow(/^secretKeys must have at most 4194304/);
    await expect(curve.getSharedSecretsAsync(list)).rejects.toThrow(RangeError);
  });

  it('makes one error for each fault, however many keys have it', () => {
    const { secretKey } = curve.keygen();
    const points = [Uint8Array.of(0), new Uint8Array(64), Uint8Array.of(2)];
    const pairs = Array.from({ length: 60 }, (_, i) => ({ secretKey, publicKey: points[i % 3] }));
    expect(new Set(curve.getSharedSecrets(pairs)).size).toBe(3);
  });

  it('does not take the index of `map` for its options', () => {
    expect(() => [[curve.keygen()]].map(curve.getSharedSecrets)).toThrow(
      'options must be an object',
    );
  });
});

it.each(targetsOf('gls254').slice(0, 1))('answers 100,000 pairs on $label', ({ curve }) => {
  const pairs = [curve.keygen(), curve.keygen(), curve.keygen()];
  const expected = pairs.map((pair) => curve.getSharedSecret(pair.secretKey, pair.publicKey));
  const results = curve.getSharedSecrets(Array.from({ length: 100_000 }, (_, i) => pairs[i % 3]));
  expect(results.length).toBe(100_000);
  expect(results.findIndex((bytes, i) => bytes.some((b, j) => b !== expected[i % 3][j]))).toBe(-1);
});
