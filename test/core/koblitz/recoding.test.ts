// The generator's bounds on the τ-adic recodings: they hold for scalars, and they can say no.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CURVES } from '../../../ts/tools/curves.ts';
import { radii, windowChain } from '../../../ts/tools/emit/koblitz.ts';
import { CurveModel } from '../../../ts/tools/model/curve.ts';
import { divideRounded } from '../../../ts/tools/model/integers.ts';
import { add, type DigitSet, negate, TAU, type Tau, TauRing } from '../../../ts/tools/model/tau.ts';

describe.each(CURVES.filter(({ family }) => family === 'koblitz'))('$name', (spec) => {
  const ring = new TauRing(new CurveModel(spec));
  const radius = radii(ring);

  function reduce(k: bigint): Tau {
    const [g, h] = ring.conjugate(ring.delta);
    const quotient: Tau = [divideRounded(k * g, spec.n), divideRounded(k * h, spec.n)];
    return add([k, 0n], negate(ring.mul(quotient, ring.delta)));
  }

  function endsOnADigit(set: DigitSet, start: Tau, steps: number): boolean {
    let r = start[0] % 2n === 0n ? add(start, ring.delta) : start;
    for (let i = 0; i < steps; i++) {
      const digit = ring.digit(set, add(r, [1n << BigInt(set.width - 1), 0n]));
      r = ring.divide(add(r, negate(digit)), set.width - 1);
    }
    return String(r) === String(ring.digit(set, r));
  }

  function nafLength(set: DigitSet, start: Tau): number {
    let length = 0;
    for (let r = start; ring.norm(r) > 0n; length++) {
      r = ring.divide(r[0] % 2n === 0n ? r : add(r, negate(ring.digit(set, r))));
    }
    return length;
  }

  it('bounds the signs of the comb, and refuses a length on which scalars fail', () => {
    const signs: DigitSet = { width: 2, elements: [[1n, 0n]] };
    const scalars = fc.sample(fc.noBias(fc.bigInt(0n, spec.n - 1n)), { seed: 2, numRuns: 100 });
    const allEnd = (length: number) =>
      scalars
        .map(reduce)
        .every((r) =>
          endsOnADigit(signs, add(add(r, r), [1n, BigInt(1 - (length % 2))]), length - 1),
        );
    let length = spec.n.toString(2).length - 2;
    expect(allEnd(length)).toBe(false);
    while (!ring.signsSpan(radius.doubled, length)) length++;
    expect(allEnd(length) && allEnd(length + 1)).toBe(true);
  });

  describe.each([4, 5, 6])('at width %i', (width) => {
    const chain = windowChain(ring, width);
    const steps = ring.regularSteps(chain, radius.odd);
    const scalars = fc.sample(fc.noBias(fc.bigInt(1n, spec.n - 1n)), { seed: width, numRuns: 100 });
    const reduced = [1n, 2n, spec.n - 1n, spec.n / 2n, ...scalars].map(reduce);

    it('makes each digit from earlier ones', () => {
      const known = new Set(['1,0', '-1,0']);
      for (const { result, first, second } of chain.links) {
        expect(known).toContain(String(first));
        expect(known).toContain(String(second ?? first));
        const made = second ? add(first, ring.mul(TAU, second)) : ring.mul(ring.gamma, first);
        expect(made).toEqual(result);
        known.add(String(result)).add(String(negate(result)));
      }
      const classes = chain.elements.map((element) => ring.classOf(element, width));
      expect(classes).toEqual(Array.from({ length: 2 ** (width - 2) }, (_, i) => 2 * i + 1));
    });

    it('bounds the reduction and both recodings', () => {
      const longest = ring.nafLength(chain, radius.reduced);
      for (const r of reduced) {
        expect(Math.sqrt(Number(ring.norm(r)))).toBeLessThanOrEqual(radius.reduced);
        expect(endsOnADigit(chain, r, steps)).toBe(true);
        expect(nafLength(chain, r)).toBeLessThanOrEqual(longest);
      }
    });

    it('refuses a length on which scalars fail', () => {
      expect(reduced.every((r) => endsOnADigit(chain, r, steps - 2))).toBe(false);
      expect(ring.regularRecodingEnds(chain, radius.odd, steps - 2)).toBe(false);
    });
  });
});
