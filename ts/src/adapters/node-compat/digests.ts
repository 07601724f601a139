// The hash functions of signatures on our curves, under the names that OpenSSL gives them.
import { ripemd160 } from '@noble/hashes/legacy.js';
import { sha512_224, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import { standardHashName } from '../../base/hash-name.ts';
import { HASHES, type Hasher, type StandardHash, startHash } from '../../host/hashes.ts';
import { nodeError, shown } from './errors.ts';

/** Beside those that `ecdsa` names. */
const RARE = {
  RIPEMD160: ripemd160,
  'SHA-512/224': sha512_224,
  'SHA-512/256': sha512_256,
  'SHA3-224': sha3_224,
  'SHA3-256': sha3_256,
  'SHA3-384': sha3_384,
  'SHA3-512': sha3_512,
};

export type DigestName = StandardHash | keyof typeof RARE;

const ALIASES = new Map([
  ['RIPEMD', 'RIPEMD160'],
  ['RIPEMD-160', 'RIPEMD160'],
  ['RIPEMD160WITHRSA', 'RIPEMD160'],
  ['RMD160', 'RIPEMD160'],
  ['RSA-SHA1-2', 'SHA1'],
  ['SSL3-SHA1', 'SHA1'],
]);

/** The names of RSA signatures stand for their hashes, with any kind of key. */
function withoutRsa(name: string): string {
  const prefix = ['RSA-', 'ID-RSASSA-PKCS1-V1_5-WITH-'].find((each) => name.startsWith(each));
  if (prefix) return name.slice(prefix.length);
  const suffix = 'WITHRSAENCRYPTION';
  return name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

export function findDigest(algorithm: string): DigestName | undefined {
  const upper = algorithm.toUpperCase();
  const name = standardHashName(ALIASES.get(upper) ?? withoutRsa(upper)) as DigestName;
  return isCommon(name) || Object.hasOwn(RARE, name) ? name : undefined;
}

export function isCommon(name: string): name is StandardHash {
  return Object.hasOwn(HASHES, name);
}

export function invalidDigest(algorithm: string): Error {
  return nodeError('ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${shown(algorithm)}`);
}

export function createHasher(name: DigestName): Hasher {
  return isCommon(name) ? startHash(name) : RARE[name].create();
}
