// The sizes and constants that every curve has.
import assert from 'node:assert/strict';
import type { CurveModel } from '../model/curve.ts';
import { bitLength } from '../model/integers.ts';
import { defines, element, type Files, fieldWordCount, header, limbs } from './c.ts';

function checkSpec(curve: CurveModel): void {
  const { field, spec, generator } = curve;
  assert(curve.contains(generator), 'G is on the curve');
  assert.equal(curve.multiply(spec.n, generator), null, 'n·G = O');
  const frobeniusTrace = (1n << BigInt(field.bits)) + 1n - spec.n * BigInt(spec.cofactor);
  assert(frobeniusTrace ** 2n <= 4n << BigInt(field.bits), "h·n is within Hasse's bound");
  // curve/validate.h picks its subgroup test by the cofactor.
  assert(spec.cofactor === 2 ? field.trace(spec.a) === 1n : spec.a === 0n, 'a fits the cofactor');
}

export function emit(curve: CurveModel): Files {
  checkSpec(curve);
  const { field, spec } = curve;
  const orderBits = bitLength(spec.n);
  const elements = { CURVE_A: spec.a, CURVE_B: spec.b, CURVE_GX: spec.gx, CURVE_GY: spec.gy };
  return {
    ...header(curve, 'params', [
      '#include <stdint.h>',
      defines({
        CURVE_NAME: `"${spec.name}"`,
        CURVE_IS_GLS: spec.family === 'gls',
        CURVE_IS_KOBLITZ: spec.family === 'koblitz',
        FIELD_IS_GF254: spec.family === 'gls',
        // Where the table is small, and decompression would be a large share of an exchange.
        FIELD_BUNDLES_ROOTS: spec.family === 'koblitz' && field.bits < 300,
        FIELD_BITS: field.bits,
        FIELD_WORDS: fieldWordCount(curve),
        FIELD_BYTES: field.bytes,
        SCALAR_BYTES: curve.scalarBytes,
        ORDER_BITS: orderBits,
        COFACTOR: spec.cofactor,
      }),
      `static const uint64_t FIELD_SPARE_BITS[FIELD_WORDS] = ${element(curve, ~field.allBits)};`,
    ]),
    ...header(curve, 'constants', [
      '#include "params.h"\n#include "scalar/limbs.h"',
      Object.entries(elements)
        .map(
          ([id, value]) => `static const uint64_t ${id}[FIELD_WORDS] = ${element(curve, value)};`,
        )
        .join('\n'),
      `static const Limb ORDER[] = ${limbs(spec.n, Math.floor(orderBits / 64) + 1)};`,
    ]),
  };
}
