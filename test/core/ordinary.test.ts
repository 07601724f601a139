// Scalars that would be special cases for a ladder or a comb with incomplete formulas.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { curveFolder } from '../../ts/tools/build/generated-folders.ts';
import { mod } from '../../ts/tools/model/integers.ts';
import { Oracle, once } from '../api/ecdsa/oracle.ts';
import { toHex } from '../support/bytes.ts';
import { BUILT_CURVES, targetsOf } from '../support/curves.ts';
import { ROOT } from '../support/tools.ts';

const range = (count: number) => Array.from({ length: count }, (_, i) => i);

function ladderScalars({ spec: { n }, bits }: Oracle): bigint[] {
  const top = 1n << BigInt(bits - 1);
  const half = (n - 1n) / 2n;
  const scalars = [
    1n,
    2n,
    3n,
    half - 1n,
    half,
    1n << 64n,
    (1n << 64n) - 1n,
    top,
    top - 1n,
    top / 3n,
  ];
  return scalars.flatMap((k) => [k, n - k]);
}

function combScalars(oracle: Oracle): bigint[] {
  const { n } = oracle.spec;
  const header = readFileSync(`${ROOT}/${curveFolder(oracle.spec)}/ordinary_tables.h`, 'utf8');
  const [teeth, blocks, spacing] = ['TEETH', 'BLOCKS', 'SPACING'].map((macro) =>
    Number(header.match(`#define COMB_${macro} (\\d+)`)?.[1]),
  ) as [number, number, number];
  const offset = oracle.divide((1n << BigInt(teeth * blocks * spacing)) - 1n, 2n);

  /** The signs that pick the entry `index` in the given blocks of column 0, the last to be added. */
  const signsOf = (index: number, chosen: number[]) =>
    chosen
      .flatMap((block) => range(teeth).map((tooth) => ({ block, tooth })))
      .filter(({ tooth }) => (index >> tooth) & 1)
      .reduce(
        (sum, { block, tooth }) => sum | (1n << BigInt((block * teeth + tooth) * spacing)),
        0n,
      );

  // Every entry of every table, and the signs' extremes.
  const signs = [...range(2 ** teeth).map((index) => signsOf(index, range(blocks))), n - 1n];
  const scalars = signs.map((bits) => bits - offset);

  // The last addend is Σ ±2^i/2. If k is that, the sum before it is neutral; if twice, it is equal.
  const last = blocks - 1;
  const allSet = signsOf(2 ** teeth - 1, [last]);
  for (const index of range(2 ** teeth)) {
    const twice = 2n * signsOf(index, [last]) - allSet;
    for (const k of [mod(twice, n), oracle.divide(twice, 2n)]) {
      if ((((k + offset) % n) & allSet) === signsOf(index, [last])) scalars.push(k);
    }
  }
  return scalars.map((k) => mod(k, n));
}

const ordinary = BUILT_CURVES.filter(({ family }) => family === 'ordinary');
if (ordinary.length === 0) it.skip('no ordinary curve is built');

describe.each(ordinary)('$name', (spec) => {
  const oracle = new Oracle(spec);
  const peer = oracle.publicKey(oracle.randomScalar());
  const secrets = once(() =>
    ladderScalars(oracle).map((k) => ({ k, secret: toHex(oracle.ecdh(k).computeSecret(peer)) })),
  );
  const points = once(() =>
    [...ladderScalars(oracle), ...combScalars(oracle)].map((k) => ({
      k,
      point: toHex(oracle.publicKey(k)),
    })),
  );

  describe.each(targetsOf(spec.name))('$backend', ({ curve }) => {
    it('multiplies a peer as node:crypto does', () => {
      for (const { k, secret } of secrets()) {
        expect(toHex(curve.getSharedSecret(oracle.scalar(k), peer)), `k = ${k}`).toBe(secret);
      }
    });

    it('multiplies G as node:crypto does', () => {
      for (const { k, point } of points()) {
        expect(toHex(curve.getPublicKey(oracle.scalar(k), false)), `k = ${k}`).toBe(point);
      }
    });
  });
});
