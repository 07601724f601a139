// The nonces of RFC 6979, section 3.2: HMAC_DRBG, seeded with the key and the digest.
import { hmac } from '@noble/hashes/hmac.js';
import { byteLength } from '../../base/arguments.ts';
import { type Hold, pinnedBytes, pinnedCopy } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import type { Backend } from '../../engine/backend.ts';
import { MAX_SEED_BYTES } from '../../generated/abi.ts';
import { HASHES, type StandardHash } from '../../host/hashes.ts';
import { leftmostBits } from './integers.ts';

/** Gives the next candidate. The core checks its range. */
type NextNonce = () => Bytes;

/** For what the core lacks: the other hashes, and long extra entropy. */
function inJavaScript(
  name: StandardHash,
  parts: readonly Uint8Array[],
  bits: number,
  hold: Hold,
): NextNonce {
  const hash = HASHES[name];
  const seed = parts.map((part) => hold(pinnedCopy(part)));
  const key = hold(pinnedBytes(hash.outputLen));
  const value = hold(pinnedBytes(hash.outputLen)).fill(1);
  const stream = hold(pinnedBytes(Math.ceil(bits / (8 * value.length)) * value.length));

  /** HMAC(K, V ‖ rest) */
  function mac(output: Uint8Array, ...rest: Uint8Array[]): void {
    const state = hmac.create(hash, key).update(value);
    for (const part of rest) state.update(part);
    state.digestInto(output);
  }

  function update(separator: number, data: Uint8Array[]): void {
    mac(key, Uint8Array.of(separator), ...data);
    mac(value);
  }

  update(0, seed);
  let isFirst = true;
  return () => {
    // Step g comes before the first candidate, and step h.3 before each of the others.
    update(+isFirst, isFirst ? seed : []);
    isFirst = false;
    for (let offset = 0; offset < stream.length; offset += value.length) {
      mac(value);
      stream.set(value, offset);
    }
    return hold(leftmostBits(stream, bits));
  };
}

/** The seed is its parts, joined. `hold` gets the candidates, and all that leads to them. */
export function nonces(
  backend: Backend,
  hash: StandardHash,
  seed: readonly Uint8Array[],
  bits: number,
  hold: Hold,
): NextNonce {
  const length = seed.reduce((sum, part) => sum + byteLength(part), 0);
  if (hash !== 'SHA-256' || length > MAX_SEED_BYTES) return inJavaScript(hash, seed, bits, hold);
  let attempt = 0;
  return () => hold(backend.deriveNonce(seed, attempt++));
}
