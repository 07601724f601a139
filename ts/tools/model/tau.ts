// The ring Z[τ] of a Koblitz curve, where τ² = μτ - 2, and how long recodings in it can be.
import assert from 'node:assert/strict';
import type { CurveModel, Point } from './curve.ts';
import { mod } from './integers.ts';

/** g + h·τ */
export type Tau = readonly [g: bigint, h: bigint];

/** Element i is in the class 2i + 1 modulo τ^width. */
export interface DigitSet {
  readonly width: number;
  readonly elements: readonly Tau[];
}

export const ONE: Tau = [1n, 0n];
export const TAU: Tau = [0n, 1n];

export const add = (a: Tau, b: Tau): Tau => [a[0] + b[0], a[1] + b[1]];
export const negate = (a: Tau): Tau => [-a[0], -a[1]];
const equal = (a: Tau, b: Tau): boolean => a[0] === b[0] && a[1] === b[1];

/** Covers the rounding of the floating-point bounds. */
const SLACK = 1 + 1e-9;
/** Discs up to this radius are small enough to follow element by element. */
const SMALL_RADIUS = 24;

export class TauRing {
  readonly curve: CurveModel;
  readonly mu: bigint;
  /** (τ^m - 1)/(τ - 1) */
  readonly delta: Tau;
  /** 1 - μτ */
  readonly gamma: Tau;
  /** The image of τ in Z/2^8. */
  readonly residue: bigint;

  constructor(curve: CurveModel) {
    this.curve = curve;
    this.mu = curve.spec.a === 1n ? 1n : -1n;
    this.gamma = [1n, -this.mu];
    let delta = ONE;
    for (let i = 1; i < curve.field.bits; i++) delta = add(this.mul(delta, TAU), ONE);
    this.delta = delta;
    assert.equal(this.norm(delta), curve.spec.n, 'δ has norm n');
    let residue = 0n;
    while (mod(residue * (residue - this.mu) + 2n, 256n) !== 0n) residue += 2n;
    this.residue = residue;
  }

  mul([a, b]: Tau, [c, d]: Tau): Tau {
    return [a * c - 2n * b * d, a * d + b * c + this.mu * b * d];
  }

  conjugate([g, h]: Tau): Tau {
    return [g + this.mu * h, -h];
  }

  /** The square of the absolute value; τ has norm 2. */
  norm([g, h]: Tau): bigint {
    return g * g + this.mu * g * h + 2n * h * h;
  }

  /** a/τ^times, which has to be exact. */
  divide(a: Tau, times = 1): Tau {
    if (times === 0) return a;
    assert(a[0] % 2n === 0n, 'τ divides it');
    return this.divide([a[1] + (this.mu * a[0]) / 2n, -a[0] / 2n], times - 1);
  }

  /** The class of a modulo τ^width, from -2^(width-1) up. */
  classOf([g, h]: Tau, width: number): number {
    return Number(BigInt.asIntN(width, g + h * this.residue));
  }

  /** The signed element in the odd class of a. */
  digit({ width, elements }: DigitSet, a: Tau): Tau {
    const signed = this.classOf(a, width);
    const element = elements[(Math.abs(signed) - 1) / 2];
    assert(element, 'the class is odd and has an element');
    return signed < 0 ? negate(element) : element;
  }

  /** τ^times·p */
  frobenius(p: Point, times = 1): Point {
    const { field } = this.curve;
    return p && { x: field.sqr(p.x, times), y: field.sqr(p.y, times) };
  }

  /** a·p */
  apply([g, h]: Tau, p: Point): Point {
    const { curve } = this;
    return curve.add(curve.multiply(g, p), curve.multiply(h, this.frobenius(p)));
  }

  /**
   * A bound on |k - qδ| when each coordinate of q is within 1/2 + error of that of k/δ. The largest
   * norm in that square is at a corner: (1 + 1 + 2)(1/2 + error)².
   */
  reducedRadius(error: number): number {
    return (1 + 2 * error) * Math.sqrt(Number(this.curve.spec.n)) * SLACK;
  }

  /**
   * Whether `steps` of the regular recoding take every odd r with |r| <= radius to a digit.
   * A step is r ← (r - digit)/τ^(w-1), so it takes a bound R on |r| to (R + D)/2^((w-1)/2),
   * where D bounds the digits. The last steps are followed exactly, for every element of the disc
   * that `occurs`.
   */
  regularRecodingEnds(
    set: DigitSet,
    radius: number,
    steps: number,
    occurs: (r: Tau, stepsLeft: number) => boolean = () => true,
  ): boolean {
    const shrink = 2 ** ((set.width - 1) / 2);
    let bound = radius;
    let left = steps;
    for (; left > 0 && bound > SMALL_RADIUS; left--) {
      bound = ((bound + this.#largest(set)) / shrink) * SLACK;
    }
    if (bound > SMALL_RADIUS) return false;
    const half: Tau = [1n << BigInt(set.width - 1), 0n];
    return this.#disc(bound).every((start) => {
      if (start[0] % 2n === 0n || !occurs(start, left)) return true;
      let r = start;
      for (let i = 0; i < left; i++) {
        r = this.divide(add(r, negate(this.digit(set, add(r, half)))), set.width - 1);
      }
      return equal(r, this.digit(set, r));
    });
  }

  /** The fewest steps for which that holds. */
  regularSteps(set: DigitSet, radius: number): number {
    const fewest = Math.floor((2 * Math.log2(radius / SMALL_RADIUS)) / (set.width - 1));
    for (let steps = Math.max(fewest, 1); steps < fewest + 32; steps++) {
      if (this.regularRecodingEnds(set, radius, steps)) return steps;
    }
    throw new RangeError('the recoding does not settle on these digits');
  }

  /**
   * Whether every r with |r| <= radius that is Σ τ^i modulo 2 is Σ ±τ^i, for i below `length`.
   * Modulo the conjugate of τ each term is 1, so g + h has the parity of the terms that remain.
   */
  signsSpan(radius: number, length: number): boolean {
    const occurs = ([g, h]: Tau, stepsLeft: number): boolean =>
      mod(g + h, 2n) !== BigInt(stepsLeft % 2);
    return this.regularRecodingEnds({ width: 2, elements: [ONE] }, radius, length - 1, occurs);
  }

  /**
   * The most digits in the τ-NAF of an r with |r| <= radius. Non-zero digits are w apart, so after
   * j places what remains is at most radius/2^(j/2) + D/(√2·(1 - 2^(-w/2))).
   */
  nafLength(set: DigitSet, radius: number): number {
    const places = Math.max(0, Math.ceil(2 * Math.log2(radius * SLACK)));
    const tail = this.#largest(set) / (Math.SQRT2 * (1 - 2 ** (-set.width / 2)));
    const lengths = this.#disc((1 + tail) * SLACK).map((start) => {
      let length = 0;
      for (let r = start; !equal(r, [0n, 0n]); length++) {
        assert(length < 64, 'the τ-NAF ends');
        r = this.divide(r[0] % 2n === 0n ? r : add(r, negate(this.digit(set, r))));
      }
      return length;
    });
    return places + Math.max(...lengths);
  }

  #largest({ elements }: DigitSet): number {
    return Math.sqrt(Math.max(...elements.map((element) => Number(this.norm(element)))));
  }

  /** Every element with |r| <= radius. No coordinate exceeds √(8/7)·radius. */
  #disc(radius: number): Tau[] {
    const reach = BigInt(Math.ceil(1.07 * radius));
    const found: Tau[] = [];
    for (let g = -reach; g <= reach; g++) {
      for (let h = -reach; h <= reach; h++) {
        if (this.norm([g, h]) <= radius * radius) found.push([g, h]);
      }
    }
    return found;
  }
}
