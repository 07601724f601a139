// The nonce generator of RFC 6979, section 3.2: HMAC_DRBG, seeded with the key and the digest.
//
// HMAC (RFC 2104) is spelled out over @noble/hashes' hash states, so that they are reused and each
// key is absorbed once. With that library's hmac(), nonces take longer than the native signature.
// Reuse needs their `_cloneInto`, which is why package.json holds the library to one minor version.
import type { CHash } from '@noble/hashes/utils.js';
import type { Bytes } from '../../base/types.ts';
import { leftmostBits } from './integers.ts';

type HashState = ReturnType<CHash['create']>;

const INNER_PAD = 0x36;
const OUTER_PAD = 0x5c;

/** One for each hash function. A use is `start`, any number of `next` and `wipe`, synchronously. */
export class NonceGenerator {
  readonly #empty: HashState;
  readonly #inner: HashState;
  readonly #outer: HashState;
  readonly #work: HashState;
  /** The inner and outer states for the first K, which is zero. */
  readonly #initial: readonly [HashState, HashState];
  /** K and V of the RFC. */
  readonly #key: Uint8Array;
  readonly #value: Uint8Array;
  readonly #paddedKey: Uint8Array;
  /** V ‖ separator ‖ seed. One array hashes faster than its parts, and is kept for the next use. */
  #seeded = new Uint8Array();
  #isFirst = true;

  constructor(hash: CHash) {
    this.#empty = hash.create();
    this.#inner = hash.create();
    this.#outer = hash.create();
    this.#work = hash.create();
    this.#key = new Uint8Array(hash.outputLen);
    this.#value = new Uint8Array(hash.outputLen);
    this.#paddedKey = new Uint8Array(hash.blockLen);
    this.#absorbKey();
    this.#initial = [this.#inner.clone(), this.#outer.clone()];
  }

  /** Steps b to g. The seed is the parts, joined. */
  start(seed: readonly Uint8Array[]): void {
    this.#isFirst = true;
    this.#value.fill(1);
    this.#initial[0]._cloneInto(this.#inner);
    this.#initial[1]._cloneInto(this.#outer);

    let offset = this.#value.length + 1;
    const length = seed.reduce((sum, part) => sum + part.length, offset);
    if (this.#seeded.length !== length) this.#seeded = new Uint8Array(length);
    for (const part of seed) {
      this.#seeded.set(part, offset);
      offset += part.length;
    }
    this.#update(this.#seeded, 0);
    this.#update(this.#seeded, 1);
  }

  /** Step h: the next candidate of `bits` bits. The core checks its range; the caller wipes it. */
  next(bits: number): Bytes {
    const value = this.#value;
    if (!this.#isFirst) this.#update(this.#seeded.subarray(0, value.length + 1), 0);
    this.#isFirst = false;
    const stream = new Uint8Array(Math.ceil(bits / (8 * value.length)) * value.length);
    for (let offset = 0; offset < stream.length; offset += value.length) {
      this.#mac(value, value);
      stream.set(value, offset);
    }
    const nonce = leftmostBits(stream, bits);
    stream.fill(0);
    return nonce;
  }

  wipe(): void {
    for (const state of [this.#inner, this.#outer, this.#work]) state.destroy();
    for (const bytes of [this.#key, this.#value, this.#paddedKey, this.#seeded]) bytes.fill(0);
  }

  /** K = HMAC(K, V ‖ separator ‖ seed), then V = HMAC(K, V). `input` ends with the seed. */
  #update(input: Uint8Array, separator: number): void {
    input.set(this.#value);
    input[this.#value.length] = separator;
    this.#mac(input, this.#key);
    this.#absorbKey();
    this.#mac(this.#value, this.#value);
  }

  #absorbKey(): void {
    this.#empty._cloneInto(this.#inner).update(this.#padKey(INNER_PAD));
    this.#empty._cloneInto(this.#outer).update(this.#padKey(OUTER_PAD));
  }

  #padKey(pad: number): Uint8Array {
    const key = this.#key;
    const padded = this.#paddedKey.fill(pad);
    for (let i = 0; i < key.length; i++) padded[i] = (key[i] as number) ^ pad;
    return padded;
  }

  #mac(input: Uint8Array, output: Uint8Array): void {
    this.#inner._cloneInto(this.#work).update(input).digestInto(output);
    this.#outer._cloneInto(this.#work).update(output).digestInto(output);
  }
}
