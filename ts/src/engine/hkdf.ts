// HKDF-SHA-256 (RFC 5869) on the core's HMAC. Secrets are only copied here.

import { wipe } from '../base/secrets.ts';
import type { Bytes } from '../base/types.ts';
import { HASH_BYTES } from '../generated/abi.ts';
import type { Backend } from './backend.ts';

export type Mac = Pick<Backend, 'hmac'>;

export const MAX_HKDF_BYTES = 255 * HASH_BYTES;

const FIRST = /* @__PURE__ */ Uint8Array.of(1);

/** HKDF-Expand. The info is its parts, joined. */
export function expand(
  mac: Mac,
  prk: Uint8Array,
  info: readonly Uint8Array[],
  length: number,
): Bytes {
  let value = mac.hmac(prk, [...info, FIRST]);
  if (length === HASH_BYTES) return value;
  const output = new Uint8Array(length);
  for (let start = 0, counter = 2; ; counter++) {
    for (let i = 0; i < HASH_BYTES && start < length; i++) output[start++] = value[i] as number;
    const previous = value;
    if (start < length) value = mac.hmac(prk, [previous, ...info, Uint8Array.of(counter)]);
    wipe(previous);
    if (start === length) return output;
  }
}

export function hkdf(
  mac: Mac,
  ikm: Uint8Array,
  salt: Uint8Array,
  info: Uint8Array,
  length: number,
): Bytes {
  const prk = mac.hmac(salt, [ikm]);
  try {
    return expand(mac, prk, [info], length);
  } finally {
    wipe(prk);
  }
}
