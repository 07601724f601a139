// The constants and linear maps of GF(2^254), for field/gf254/gf254.h.
import assert from 'node:assert/strict';
import type { CurveModel } from '../model/curve.ts';
import { type BinaryField, QuadraticField } from '../model/field.ts';
import { braces, defines, type Files, header, rows, words, wordTable } from './c.ts';

/** The images of z^0 to z^127, for half_map. */
function linearMap(field: BinaryField, name: string, map: (a: bigint) => bigint): string {
  const images = Array.from({ length: 128 }, (_, i) => map(field.reduce(1n << BigInt(i))));
  const table = rows(images.map((image) => braces(words(image, 2))));
  return wordTable('gf254', name, '[128][2]', table);
}

/** Byte j of v·c and of v·z^4·c for every nibble v, for wasm/simd128/gf254_arch.h. */
function planes(field: BinaryField, name: string, c: bigint): string {
  const plane = (j: number, shift: number): string =>
    braces(
      Array.from({ length: 16 }, (_, v) =>
        Number(BigInt.asUintN(8, field.mul(BigInt(v << shift), c) >> BigInt(8 * j))),
      ),
    );
  const table = rows(Array.from({ length: 9 }, (_, j) => braces([plane(j, 0), plane(j, 4)])));
  return `static const _Alignas(16) uint8_t ${name}[9][2][16] = ${table};`;
}

export function emit(curve: CurveModel): Files {
  const { field, spec } = curve;
  if (!(field instanceof QuadraticField)) return {};
  const { subfield } = field;
  assert.deepEqual(spec.polynomial, [127, 63, 0]);
  const sqrtB = field.sqrt(spec.b);
  return header(curve, 'gf254_constants', [
    '#include <stdint.h>',
    defines({ CURVE_SQRT_B: `UINT64_C(${words(sqrtB, 1)})` }),
    planes(subfield, 'SQRT_B_PLANES', sqrtB),
    linearMap(subfield, 'HALF_TRACE', (a) => subfield.solveQuadratic(a)),
    linearMap(subfield, 'SQUARE_42_TIMES', (a) => subfield.sqr(a, 42)),
  ]);
}
