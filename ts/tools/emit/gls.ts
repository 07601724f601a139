// The lattice and the fixed-base tables of a GLS curve, for scalar/gls_split.h and curve/gls/gls.h.
import assert from 'node:assert/strict';
import { type AffinePoint, type CurveModel, finite, type Point } from '../model/curve.ts';
import { QuadraticField } from '../model/field.ts';
import { bitLength, floorSqrt, mod, powMod } from '../model/integers.ts';
import { braces, defines, element, type Files, header, limbs, rows, wordTable } from './c.ts';

const DIGIT_BITS = 3;

interface CombShape {
  /** Each spares additions, and makes a table four times as large. */
  readonly teeth: number;
  /** More tables need fewer doublings. */
  readonly tables: number;
}

const COMB: CombShape = { teeth: 3, tables: 11 };
/** For wasm-simd, whose table a bundle must carry. */
const BUNDLED_COMB: CombShape = { teeth: 4, tables: 1 };

function psi(field: QuadraticField, p: AffinePoint): AffinePoint {
  const x = field.conjugate(p.x);
  return { x, y: field.conjugate(p.y) ^ field.mul(field.join(0n, 1n), x) };
}

/** Positive s and t with n = s² + t² and ψ = s/t. */
export function lattice(curve: CurveModel, field: QuadraticField): [bigint, bigint] {
  const { n } = curve.spec;
  let nonSquare = 2n;
  while (powMod(nonSquare, (n - 1n) / 2n, n) === 1n) nonSquare++;

  // Cornacchia: Euclid's algorithm on n and √-1 passes through one of the two.
  let [previous, s] = [n, powMod(nonSquare, (n - 1n) / 4n, n)];
  while (s * s > n) [previous, s] = [s, previous % s];
  let t = floorSqrt(n - s * s);
  assert.equal(s * s + t * t, n);

  const image = psi(field, curve.generator);
  const isZero = (): boolean =>
    curve.add(curve.multiply(s, curve.generator), curve.multiply(-t, image)) === null;
  if (!isZero()) [s, t] = [t, s];
  assert(isZero(), 's·G = t·ψ(G)');
  return [s, t];
}

const columnsOf = ({ teeth }: CombShape, signs: number): number => Math.ceil(signs / teeth);
const roundsOf = (shape: CombShape, signs: number): number =>
  Math.ceil(columnsOf(shape, signs) / shape.tables);

function combSizes(shape: CombShape, signs: number): string {
  return defines({
    GLS_COMB_TEETH: shape.teeth,
    GLS_COMB_COLUMNS: columnsOf(shape, signs),
    GLS_COMB_ROUNDS: roundsOf(shape, signs),
  });
}

function combTables(
  curve: CurveModel,
  field: QuadraticField,
  shape: CombShape,
  signs: number,
): string {
  const [columns, rounds] = [columnsOf(shape, signs), roundsOf(shape, signs)];
  // The sums of the teeth whose last sign is +; bit i of the index is set where that of tooth i is.
  let sums = [1n << BigInt(columns * (shape.teeth - 1))];
  for (let tooth = 0; tooth < shape.teeth - 1; tooth++) {
    const weight = 1n << BigInt(columns * tooth);
    sums = [-weight, weight].flatMap((term) => sums.map((sum) => sum + term));
  }
  const orderTwo = curve.lift(0n) ?? null;
  const entry = (point: Point): string => {
    const { x, y } = finite(point);
    return braces([element(curve, x), element(curve, y ^ field.mul(x, x ^ curve.spec.a))]);
  };
  const { n } = curve.spec;
  const tables = Array.from({ length: Math.ceil(columns / rounds) }, (_, table) => {
    // 1/(1 + ψ) = (1 - ψ)/2
    const weight = mod(((n + 1n) / 2n) << BigInt(rounds * table), n);
    const half = finite(curve.multiply(weight, curve.generator));
    const base = curve.add(half, curve.negate(psi(field, half)));
    const multiples = sums.map((sum) => finite(curve.multiply(mod(sum, n), base)));
    const points = multiples.flatMap((p) => multiples.map((q) => curve.add(p, psi(field, q))));
    return rows(points.map((point) => entry(table === 0 ? curve.add(point, orderTwo) : point)));
  });
  const dimensions = `[][${sums.length ** 2}][2][FIELD_WORDS]`;
  return wordTable(curve.spec.name, 'GLS_BASE_TABLES', dimensions, rows(tables));
}

export function emit(curve: CurveModel): Files {
  const { field, spec } = curve;
  if (!(field instanceof QuadraticField)) return {};
  assert.equal(spec.a, field.join(0n, 1n), 'a = u');
  assert.equal(field.conjugate(spec.b), spec.b, 'b is in the subfield');

  const [s, t] = lattice(curve, field);
  const scalarWords = Math.floor(bitLength(spec.n) / 64) + 1;
  const shift = BigInt(64 * scalarWords);

  // A quotient is low by less than e = 1 + n/2^shift, or, made odd, high by at most 1.
  // Then |i| and |j| are below e·(|s + t| + |s - t|) = 2e·max(s, t).
  const signs = Math.max(
    ...[s, t].map((side) => bitLength((2n * side * ((1n << shift) + spec.n)) >> shift)),
  );
  const digits = Math.ceil(signs / DIGIT_BITS);
  const lengths = [COMB, BUNDLED_COMB].map((shape) => shape.teeth * columnsOf(shape, signs));
  const words = Math.floor(Math.max(DIGIT_BITS * digits, ...lengths) / 64) + 1;
  assert(words <= scalarWords);
  assert(
    Math.max(roundsOf(COMB, signs), roundsOf(BUNDLED_COMB, signs)) <= DIGIT_BITS * (digits - 1),
    "in verify.h, a doubling leads each of the comb's rounds",
  );

  const constants = {
    GLS_S_OVER_N: (s << shift) / spec.n,
    GLS_T_OVER_N: (t << shift) / spec.n,
    GLS_S_PLUS_T: s + t,
    GLS_S_MINUS_T: s - t,
    GLS_T_MINUS_S: t - s,
  };
  const eachComb = (text: (shape: CombShape) => string): string =>
    `#ifdef __wasm_simd128__\n${text(BUNDLED_COMB)}\n#else\n${text(COMB)}\n#endif`;
  return {
    ...header(curve, 'gls_constants', [
      '#include "scalar/limbs.h"',
      defines({ GLS_DIGITS: digits, GLS_SPLIT_WORDS: words }),
      eachComb((shape) => combSizes(shape, signs)),
      Object.entries(constants)
        .map(([name, value]) => `static const Limb ${name}[] = ${limbs(value, words)};`)
        .join('\n'),
    ]),
    ...header(curve, 'gls_base_tables', [
      '#include "params.h"\n#include <stdint.h>',
      eachComb((shape) => combTables(curve, field, shape, signs)),
    ]),
  };
}
