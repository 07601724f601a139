// The constants and the comb table of the ordinary curves; see curve/ordinary/*.h.
import assert from 'node:assert/strict';
import { type CurveModel, finite } from '../model/curve.ts';
import { bitLength, mod } from '../model/integers.ts';
import {
  braces,
  defines,
  element,
  type Files,
  fieldWordCount,
  header,
  limbs,
  rows,
  wordTable,
} from './c.ts';

// A sixth tooth saves a sixth of the additions, and gives that back in longer table scans.
const TEETH = 5;
const ENTRIES = 2 ** (TEETH - 1);
// Tables do not compress, and each curve's bundle has a limit.
const TABLE_BYTES = 8.5 * 1024;

interface CombShape {
  blocks: number;
  spacing: number;
}

/** The shape with the fewest group operations whose table fits; of equals, the smallest. */
function chooseShape(curve: CurveModel): CombShape {
  const blockBytes = ENTRIES * 2 * 8 * fieldWordCount(curve);
  const shapes = Array.from({ length: Math.floor(TABLE_BYTES / blockBytes) }, (_, i) => ({
    blocks: i + 1,
    spacing: Math.ceil(bitLength(curve.spec.n) / (TEETH * (i + 1))),
  }));
  const operations = ({ blocks, spacing }: CombShape): number => (blocks + 1) * spacing;
  return shapes.reduce((best, shape) => (operations(shape) < operations(best) ? shape : best));
}

/** For each block, the sums ±T0 ± T1 ± … - T(TEETH-1) of its teeth; bit i of the index picks +Ti. */
function combTable(curve: CurveModel, { blocks, spacing }: CombShape, shear: bigint): string {
  const { field, spec } = curve;
  let tooth = curve.multiply((spec.n + 1n) / 2n, curve.generator);
  const tables = Array.from({ length: blocks }, () => {
    let sums: (typeof tooth)[] = [null];
    for (let i = 0; i < TEETH; i++) {
      const minus = sums.map((sum) => curve.add(sum, curve.negate(tooth)));
      sums = i === TEETH - 1 ? minus : [...minus, ...sums.map((sum) => curve.add(sum, tooth))];
      tooth = curve.multiply(1n << BigInt(spacing), tooth);
    }
    const entries = sums.map(finite).map(({ x, y }) => {
      const inverseX = field.invert(x);
      const lambda = x ^ field.mul(y, inverseX) ^ shear;
      return braces([element(curve, inverseX), element(curve, field.mul(lambda, inverseX))]);
    });
    return rows(entries);
  });
  return rows(tables);
}

export function emit(curve: CurveModel): Files {
  const { field, spec } = curve;
  if (spec.family !== 'ordinary') return {};
  assert.equal(spec.cofactor, 2, 'the formulas are complete on curves of order 2n');
  const shear = field.solveQuadratic(spec.a ^ 1n);
  assert.equal(field.sqr(shear) ^ shear, spec.a ^ 1n, 'the curve is isomorphic to one with a = 1');

  const shape = chooseShape(curve);
  const digits = BigInt(TEETH * shape.blocks * shape.spacing);
  const offset = mod((((1n << digits) - 1n) * (spec.n + 1n)) / 2n, spec.n);
  const scalarWords = Math.floor(bitLength(spec.n) / 64) + 1;
  const elements = {
    CURVE_SQRT_B: field.sqrt(spec.b),
    CURVE_FOURTH_ROOT_B: field.sqrt(field.sqrt(spec.b)),
    CURVE_SHEAR: shear,
  };
  return header(curve, 'ordinary_tables', [
    '#include "params.h"\n#include "scalar/scalar.h"',
    Object.entries(elements)
      .map(([id, value]) => `static const uint64_t ${id}[FIELD_WORDS] = ${element(curve, value)};`)
      .join('\n'),
    defines({ COMB_TEETH: TEETH, COMB_BLOCKS: shape.blocks, COMB_SPACING: shape.spacing }),
    `static const Scalar COMB_OFFSET = {${limbs(offset, scalarWords)}};`,
    wordTable(
      spec.name,
      'COMB_TABLE',
      `[COMB_BLOCKS][${ENTRIES}][2][FIELD_WORDS]`,
      combTable(curve, shape, shear),
    ),
  ]);
}
