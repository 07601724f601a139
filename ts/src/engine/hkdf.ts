// HKDF-SHA-256 (RFC 5869) on the core's HMAC. Secrets are only copied here.

import { wipe } from '../base/secrets.ts';
import type { Bytes } from '../base/types.ts';
import { HASH_BYTES } from '../generated/abi.ts';
import type { Backend } from './backend.ts';

export type Mac = Pick<Backend, 'hmac'>;

export const MAX_HKDF_BYTES = 255 * HASH_BYTES;

/** HKDF-Expand. The info is its parts, joined. */
export function expand(
  mac: Mac,
  prk: Uint8Array,
  info: readonly Uint8Array[],
  length: number,
): Bytes {
  const output = new Uint8Array(length);
  const counter = new Uint8Array(1);
  let value = new Uint8Array();
  for (let filled = 0; filled < length; ) {
    const previous = value;
    counter[0] = 1 + filled / HASH_BYTES;
    value = mac.hmac(prk, [previous, ...info, counter]);
    wipe(previous);
    for (let i = 0; i < HASH_BYTES && filled < length; i++) output[filled++] = value[i] as number;
  }
  wipe(value);
  return output;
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
