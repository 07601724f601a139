// The hash functions that options can name, which are those of @noble/hashes.
import { sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import type { CHash } from '@noble/hashes/utils.js';
import { byteLength } from '../../base/arguments.ts';

/** As WebCrypto or Node spells it: 'SHA-256', 'sha256' or 'SHA256'. */
export type HashName = `${'SHA-' | 'SHA' | 'sha'}${1 | 224 | 256 | 384 | 512}`;

const HASHES: Record<string, CHash> = {
  1: sha1,
  224: sha224,
  256: sha256,
  384: sha384,
  512: sha512,
};

export function findHash(name: unknown): CHash | undefined {
  const number = typeof name === 'string' && /^sha-?(\d+)$/i.exec(name)?.[1];
  return number ? HASHES[number] : undefined;
}

/** Reads `options.hash`. */
export function readHash(name: unknown): CHash {
  const hash = name === undefined ? sha256 : findHash(name);
  if (hash) return hash;
  const names = Object.keys(HASHES).map((number) => `'SHA-${number}'`);
  throw new TypeError(`options.hash must be one of ${names.join(', ')}`);
}

/**
 * The caller's bytes, not copied, as an array that a hash can trust: no subclass, own property or
 * other realm has a say in its length or content. It is for reading once, and at once.
 */
export function plainView(bytes: Uint8Array): Uint8Array {
  const length = byteLength(bytes);
  if (length === 0) return new Uint8Array();
  const intrinsic = Uint8Array.prototype;
  const offset = Reflect.get(intrinsic, 'byteOffset', bytes);
  return new Uint8Array(Reflect.get(intrinsic, 'buffer', bytes), offset, length);
}
