// The constants and tables of GF(2^m).
import assert from 'node:assert/strict';
import type { CurveModel } from '../model/curve.ts';
import { BinaryField } from '../model/field.ts';
import { bitLength } from '../model/integers.ts';
import {
  braces,
  defines,
  element,
  type Files,
  fieldHeader,
  fieldWordCount,
  rows,
  words,
  wordTable,
} from './c.ts';

/** The SIMD128 multiplier takes words of 61 bits, and a batch's entries have one bit a step. */
const MAX_BATCH_STEPS = 60;

/** Tr(z^i) for each i, by Newton's identities on the field polynomial. */
function powerTraces({ bits, modulus }: BinaryField): number[] {
  const coefficient = (i: number): number => Number((modulus >> BigInt(bits - i)) & 1n);
  const traces = [bits % 2];
  for (let i = 1; i < bits; i++) {
    let sum = i & coefficient(i);
    for (let j = 1; j < i; j++) sum ^= coefficient(j) & (traces[i - j] ?? 0);
    traces.push(sum);
  }
  return traces;
}

/** Solves r² + r = a by Gaussian elimination, which is far quicker than m half-traces. */
function quadraticSolver(field: BinaryField): (a: bigint) => bigint {
  const pivots = new Map<number, { image: bigint; root: bigint }>();
  const eliminate = (start: bigint): { image: bigint; root: bigint } => {
    let [image, root] = [start, 0n];
    for (let row = pivots.get(bitLength(image)); row; row = pivots.get(bitLength(image))) {
      image ^= row.image;
      root ^= row.root;
    }
    return { image, root };
  };
  for (let i = 1; i < field.bits; i++) {
    const power = 1n << BigInt(i);
    const { image, root } = eliminate(field.sqr(power) ^ power);
    pivots.set(bitLength(image), { image, root: root ^ power });
  }
  return (a) => {
    const { root } = eliminate(a);
    assert.equal(field.sqr(root) ^ root, a, 'r² + r = a');
    return root;
  };
}

export function emit(curve: CurveModel): Files {
  const { field, spec } = curve;
  if (!(field instanceof BinaryField)) return {};
  const m = field.bits;
  assert(m % 2 === 1 && m % 64 <= 61, "m is odd and leaves the top word's last three bits free");
  const terms = spec.polynomial.slice(1).reverse();
  const [, first = 0, second = 0, third] = terms;
  const traces = powerTraces(field);
  const batches = Math.ceil((2 * m - 1) / MAX_BATCH_STEPS);
  const batchSteps = Math.ceil((2 * m - 1) / batches);
  const solve = quadraticSolver(field);
  // The lower half of a root is left out, since it follows from the upper.
  const half = (m + 1) / 2;
  const skipped = Math.floor(half / 64);
  const upperWords = (root: bigint): string =>
    braces(words((root >> BigInt(half)) << BigInt(half), fieldWordCount(curve)).slice(skipped));
  const roots = traces.flatMap((trace, i) =>
    i % 2 ? [upperWords(solve((1n << BigInt(i)) ^ BigInt(trace)))] : [],
  );
  const elements = {
    FIELD_POLYNOMIAL: field.modulus,
    INVERSION_SCALE: field.invert(field.reduce(1n << BigInt(batches * batchSteps))),
  };
  return {
    ...fieldHeader(curve, 'gf2m_params', [
      '#include "params.h"\n#include <stdint.h>',
      defines({
        FIELD_TERM_COUNT: terms.length,
        FIELD_TERMS_FACTOR: first + second === third,
        FIELD_REDUCTION_ROUNDS: Math.ceil(m / (m - Math.max(...terms))) - 1,
        INVERSION_BATCHES: batches,
        INVERSION_BATCH_STEPS: batchSteps,
      }),
      [
        `static const int FIELD_TERMS[] = ${braces(terms)};`,
        `static const int FIELD_TRACE_BITS[] = ${braces(traces.flatMap((t, i) => (t ? [i] : [])))};`,
        ...Object.entries(elements).map(
          ([id, value]) => `static const uint64_t ${id}[FIELD_WORDS] = ${element(curve, value)};`,
        ),
      ].join('\n'),
    ]),
    ...fieldHeader(curve, 'gf2m_tables', [
      '#include "params.h"\n#include <stdint.h>',
      wordTable(`gf${m}`, 'QUADRATIC_ROOTS', `[][FIELD_WORDS - ${skipped}]`, rows(roots)),
    ]),
  };
}
