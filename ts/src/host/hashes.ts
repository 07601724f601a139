// The hashes that options can name. Long data goes to node:crypto where there is one.
import { sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import type { CHash } from '@noble/hashes/utils.js';
import { plainView } from '../base/arguments.ts';
import { readHashName } from '../base/hash-name.ts';
import { nodeBuiltin } from './builtins.ts';

/** As WebCrypto or Node spells it: 'SHA-256', 'sha256' or 'SHA256'. */
export type HashName = `${'SHA-' | 'SHA' | 'sha'}${1 | 224 | 256 | 384 | 512}`;

const NAMES = ['SHA-1', 'SHA-224', 'SHA-256', 'SHA-384', 'SHA-512'] as const;
export type StandardHash = (typeof NAMES)[number];

export const HASHES: Record<StandardHash, CHash> = {
  'SHA-1': sha1,
  'SHA-224': sha224,
  'SHA-256': sha256,
  'SHA-384': sha384,
  'SHA-512': sha512,
};

/** Reads `options.hash`. */
export function readHash(name: unknown): StandardHash {
  return readHashName(name, NAMES);
}

export interface Hasher {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array;
}

type NodeCrypto = { createHash?(name: string): Hasher };

/** Deno knows 'sha256', and not 'SHA-256'. */
export function runtimeHashName(standardName: string): string {
  return standardName.replace('SHA-', 'sha');
}

export function startHash(name: StandardHash): Hasher {
  const crypto = nodeBuiltin<NodeCrypto>('node:crypto');
  return crypto?.createHash?.(runtimeHashName(name)) ?? HASHES[name].create();
}

/** Node takes less than 2 GiB at a time. */
const PART_BYTES = 2 ** 30;

export function hashOnce(name: StandardHash, message: Uint8Array): Uint8Array {
  const bytes = plainView(message);
  const hash = startHash(name);
  for (let offset = 0; offset < bytes.length; offset += PART_BYTES) {
    hash.update(bytes.subarray(offset, offset + PART_BYTES));
  }
  return hash.digest();
}
