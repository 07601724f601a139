// The digit sets of native/algorithms/koblitz/, with the lengths of their recodings.
import assert from 'node:assert/strict';
import { YU_XU_WIDTHS } from '../../src/algorithms/catalogue.ts';
import type { CurveModel } from '../model/curve.ts';
import { add, type DigitSet, negate, ONE, TAU, type Tau, TauRing } from '../model/tau.ts';
import { braces, defines, type Files, header, rows } from './c.ts';
import { packedElements, radii } from './koblitz.ts';

/** An earlier digit g + hτ, then the lengths of the runs that start at it plus τ and minus τ. */
type Branch = readonly [g: bigint, h: bigint, plus: number, minus: number];

/**
 * A run is a digit and its products by γ. Each table starts with the run of 1, which is `width`
 * long, and adds these. Yu and Xu's slides give the digits of width 4 and the costs up
 * to width 6; these are the cheapest that a search over such runs found with norms below 2^width.
 */
const BRANCHES: Record<(typeof YU_XU_WIDTHS)[number], readonly Branch[]> = {
  4: [],
  5: [[1n, 1n, 3, 0]],
  6: [
    [1n, 1n, 3, 0],
    [-3n, -1n, 2, 3],
    [5n, -1n, 2, 0],
  ],
  7: [
    [1n, 1n, 5, 0],
    [-1n, 1n, 4, 0],
    [-1n, -3n, 0, 2],
    [-3n, 1n, 3, 3],
    [-5n, -3n, 3, 0],
    [1n, -5n, 2, 0],
    [-1n, 2n, 3, 0],
  ],
};

/** The α_u of width 5, as solinas_table builds them. */
const SOLINAS: DigitSet = {
  width: 5,
  elements: [
    [1n, 0n],
    [-3n, -1n],
    [-1n, -1n],
    [1n, -1n],
    [-3n, -2n],
    [-1n, -2n],
    [1n, -2n],
    [1n, 3n],
  ],
};

function solinasSection(ring: TauRing): string {
  const { width, elements } = SOLINAS;
  let modulus = ONE;
  for (let i = 0; i < width; i++) modulus = ring.mul(modulus, TAU);
  const neighbours = [ONE, TAU, ring.gamma].flatMap((step) => [step, negate(step)]);
  elements.forEach((alpha, i) => {
    assert.equal(ring.classOf(alpha, width), 2 * i + 1);
    for (const step of neighbours) {
      assert(ring.norm(alpha) <= ring.norm(add(alpha, ring.mul(step, modulus))), 'α is shortest');
    }
  });
  // Algorithm 4's length. Making both coefficients odd moves the scalar by at most √2.
  const steps = Math.ceil((ring.curve.field.bits + 2) / (width - 1));
  assert(ring.regularRecodingEnds(SOLINAS, radii(ring).reduced + Math.SQRT2, steps));
  const packed = `static const uint64_t SOLINAS_ELEMENTS[] = ${packedElements(SOLINAS)};`;
  return `${defines({ SOLINAS_STEPS: steps })}\n${packed}`;
}

function yuXuPlan(ring: TauRing, width: keyof typeof BRANCHES): DigitSet & { plan: string[] } {
  const elements: Tau[] = [];
  const plan: string[] = [];
  const indexOf = (a: Tau): number => (Math.abs(ring.classOf(a, width)) - 1) / 2;
  const isNegative = (a: Tau): boolean => ring.classOf(a, width) < 0;
  const name = (a: Tau): string => `${isNegative(a) ? 'DIGIT_NEGATIVE | ' : ''}${indexOf(a)}`;

  const make = (operation: string, source: Tau, ...results: Tau[]): void => {
    assert.deepEqual(ring.digit({ width, elements }, source), source, 'the source is in the table');
    for (const result of results) {
      assert(!elements[indexOf(result)] && ring.norm(result) < 2 ** width, 'new and short');
      elements[indexOf(result)] = isNegative(result) ? negate(result) : result;
    }
    const row = braces([operation, ...[source, ...results].map(name)]);
    plan.push(`/* ${results.map((result) => `(${result.join(', ')})`).join(' ')} */ ${row}`);
  };
  const finishRun = (start: Tau, length: number): void => {
    if (length <= 1) return;
    const next = ring.mul(start, ring.gamma);
    make('TIMES_GAMMA', start, next);
    finishRun(next, length - 1);
  };

  elements[0] = ONE;
  finishRun(ONE, width);
  for (const [g, h, plus, minus] of BRANCHES[width]) {
    const source: Tau = [g, h];
    const [sum, difference] = [add(source, TAU), add(source, negate(TAU))];
    if (plus && minus) make('PLUS_AND_MINUS_TAU', source, sum, difference);
    else if (plus) make('PLUS_TAU', source, sum);
    else make('PLUS_TAU', negate(source), negate(difference));
    finishRun(sum, plus);
    finishRun(difference, minus);
  }
  assert.equal(elements.filter(Boolean).length, 2 ** (width - 2), 'every class has a digit');
  return { width, elements, plan };
}

function yuXuSections(ring: TauRing): string[] {
  const { reduced, odd } = radii(ring);
  const windows = YU_XU_WIDTHS.map((width) => {
    const set = yuXuPlan(ring, width);
    const nafLength = ring.nafLength(set, reduced);
    const fields = [
      `.digits = {${width}, YU_XU_ELEMENTS_${width}}`,
      `.plan = YU_XU_PLAN_${width}`,
      `.rows = ${set.plan.length}`,
      `.regular_steps = ${ring.regularSteps(set, odd)}`,
      `.naf_length = ${nafLength}`,
    ];
    const text = [
      `static const uint64_t YU_XU_ELEMENTS_${width}[] = ${packedElements(set)};`,
      `static const uint8_t YU_XU_PLAN_${width}[][PLAN_ROW] = ${rows(set.plan)};`,
      `static const YuXuWindow YU_XU_WIDTH_${width} = ${rows(fields)};`,
    ].join('\n');
    return { nafLength, text };
  });
  const longest = Math.max(...windows.map(({ nafLength }) => nafLength));
  return [defines({ YU_XU_MAX_DIGITS: longest }), ...windows.map(({ text }) => text)];
}

export function emit(curve: CurveModel): Files {
  if (curve.spec.name !== 'sect283k1') return {};
  const ring = new TauRing(curve);
  return header(curve, 'digit_sets', [
    '#include "koblitz/yu_xu_window.h"',
    solinasSection(ring),
    ...yuXuSections(ring),
  ]);
}
