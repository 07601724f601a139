// The constants of the τ-adic recodings, with their lengths, and the generator's comb.
import assert from 'node:assert/strict';
import { type CurveModel, finite } from '../model/curve.ts';
import { abs, bitLength, divideRounded, mod, powMod } from '../model/integers.ts';
import { type DigitSet, negate, TAU, type Tau, TauRing } from '../model/tau.ts';
import { type DigitChain, findDigitChain } from '../model/tau-chain.ts';
import { braces, defines, type Files, header, limbs, rows, words, wordTable } from './c.ts';

// As in scalar/tnaf.h.
const DIGIT_NEGATIVE = 0x80;
const DIGIT_ZERO = 0x40;

export interface KoblitzShape {
  readonly windowWidth: number;
  readonly combTeeth: number;
}

/** The bits by which tau_reduce scales its reciprocals: the width of a Scalar. */
function reciprocalShift({ curve }: TauRing): bigint {
  return BigInt(64 * (Math.floor(bitLength(curve.spec.n) / 64) + 1));
}

/** Bounds on |r| after tau_reduce, after tau_make_odd adds δ, and after comb_reduce. */
export function radii(ring: TauRing): { reduced: number; odd: number; doubled: number } {
  const n = Number(ring.curve.spec.n);
  const reduced = ring.reducedRadius(n / 2 ** Number(reciprocalShift(ring) + 1n));
  return { reduced, odd: reduced + ring.reducedRadius(0), doubled: 2 * reduced + 2 };
}

/** Lowest first. */
function fromBytes(bytes: readonly bigint[]): bigint {
  return bytes.reduceRight((sum, byte) => (sum << 8n) | byte, 0n);
}

/** An initialiser for DigitSet.elements. */
export function packedElements({ elements }: DigitSet): string {
  const bytes = elements.flat().map((coordinate) => {
    assert.equal(BigInt.asIntN(8, coordinate), coordinate, 'a digit fits a byte');
    return BigInt.asUintN(8, coordinate);
  });
  return braces(words(fromBytes(bytes), Math.ceil(elements.length / 4)));
}

/** An initialiser for the chain that window_table follows. */
export function chainRows(ring: TauRing, { width, links }: DigitChain): string {
  const digit = (a: Tau): number => {
    const signed = ring.classOf(a, width);
    return (Math.abs(signed) - 1) / 2 + (signed < 0 ? DIGIT_NEGATIVE : 0);
  };
  return rows(
    links.map(({ result, first, second }) => {
      const row = braces([digit(result), digit(first), second ? digit(second) : DIGIT_ZERO]);
      return `/* (${result.join(', ')}) */ ${row}`;
    }),
  );
}

/** Larger digits allow longer runs of γ, and so fewer sums, unless they lengthen the recoding. */
export function windowChain(ring: TauRing, width: number): DigitChain {
  const steps = (chain: DigitChain): number => ring.regularSteps(chain, radii(ring).odd);
  const small = findDigitChain(ring, width);
  const large = findDigitChain(ring, width, 2 ** (width + 1));
  return steps(large) <= steps(small) ? large : small;
}

function recodingParams(ring: TauRing, width: number): Files {
  const { curve, delta } = ring;
  const { reduced, odd, doubled } = radii(ring);
  // k/δ = k·conj(δ)/n. A unit of |q0| takes ±δ off k, and a unit of |q1| takes ±τδ.
  const conjugate = ring.conjugate(delta);
  const reciprocals = conjugate.map((c) =>
    divideRounded(abs(c) << reciprocalShift(ring), curve.spec.n),
  );
  const steps = [delta, ring.mul(delta, TAU)].map((step, i) =>
    (conjugate[i] ?? 0n) < 0n ? step : negate(step),
  );
  const signedBits = Math.ceil(Math.log2(Math.max(odd, doubled))) + 2;
  const count = Math.ceil(Math.max(signedBits, ...reciprocals.map(bitLength)) / 64);
  const pair = (values: readonly bigint[]): string => braces(values.map((v) => limbs(v, count)));
  const length = '[TAU_WORDS * LIMBS_PER_WORD]';
  const chain = windowChain(ring, width);
  return header(curve, 'tnaf_params', [
    '#include "scalar/limbs.h"',
    defines({
      TAU_MU: `(${ring.mu})`,
      TAU_RESIDUE: Number(ring.residue),
      TAU_WORDS: count,
      WINDOW_WIDTH: width,
      WINDOW_STEPS: ring.regularSteps(chain, odd),
      WINDOW_NAF_LENGTH: ring.nafLength(chain, reduced),
    }),
    [
      `static const Limb TAU_DELTA[2]${length} = ${pair(delta)};`,
      `static const Limb TAU_RECIPROCALS[2]${length} = ${pair(reciprocals)};`,
      `static const Limb TAU_STEPS[2][2]${length} = ${rows(steps.map(pair))};`,
    ].join('\n'),
    `static const uint64_t WINDOW_ELEMENTS[] = ${packedElements(chain)};`,
    `static const uint8_t WINDOW_CHAIN[][3] = ${chainRows(ring, chain)};`,
  ]);
}

function combTables(ring: TauRing, teeth: number): Files {
  const { curve } = ring;
  const { n } = curve.spec;
  let columns = Math.floor(bitLength(n) / teeth);
  while (!ring.signsSpan(radii(ring).doubled, teeth * columns)) columns++;
  // δ = 0 gives the multiplier that τ is.
  const tau = mod(-ring.delta[0] * powMod(mod(ring.delta[1], n), n - 2n, n), n);
  const oneHalf = (n + 1n) / 2n;
  const offset = mod(-((teeth * columns) % 2 ? 1n : 1n + tau) * oneHalf, n);

  let tooth = curve.multiply(oneHalf, curve.generator);
  let table = [ring.frobenius(tooth, (teeth - 1) * columns)];
  for (let i = 0; i < teeth - 1; i++, tooth = ring.frobenius(tooth, columns)) {
    table = [tooth, curve.negate(tooth)].flatMap((term) => table.map((p) => curve.add(p, term)));
  }
  const groups = Math.ceil(table.length / 16);
  assert(groups <= 8, 'fe_gather takes up to 128 elements');
  const sliced = (name: string, coordinate: 'x' | 'y'): string => {
    const lines = Array.from({ length: curve.field.bytes }, (_, i) => {
      const bytes = table.map((p) => BigInt.asUintN(8, finite(p)[coordinate] >> BigInt(8 * i)));
      return words(fromBytes(bytes), 2 * groups).join(', ');
    });
    return wordTable(curve.spec.name, name, '[FIELD_BYTES * 2 * COMB_GROUPS]', rows(lines));
  };
  return header(curve, 'koblitz_tables', [
    '#include "params.h"\n#include "scalar/scalar.h"',
    defines({ COMB_TEETH: teeth, COMB_COLUMNS: columns, COMB_GROUPS: groups }),
    `static const Scalar COMB_OFFSET = {${limbs(offset, Number(reciprocalShift(ring)) / 64)}};`,
    sliced('COMB_X', 'x'),
    sliced('COMB_Y', 'y'),
  ]);
}

/** Tiny curves need fewer teeth, so that no entry of the comb is the point at infinity. */
export function emitKoblitz(curve: CurveModel, { windowWidth, combTeeth }: KoblitzShape): Files {
  const ring = new TauRing(curve);
  assert.equal(curve.spec.b, 1n, 'b = 1');
  assert.equal(ring.apply(ring.delta, curve.generator), null, 'δ·G = O');
  return { ...recodingParams(ring, windowWidth), ...combTables(ring, combTeeth) };
}

export function emit(curve: CurveModel): Files {
  if (curve.spec.family !== 'koblitz') return {};
  // Each tooth doubles the table, and a seventh would take K-571's bundle past its limit.
  return emitKoblitz(curve, { windowWidth: 6, combTeeth: curve.field.bits > 500 ? 6 : 7 });
}
