// The hash functions of signatures, under the names that OpenSSL gives them.
import { ripemd160, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import type { CHash } from '@noble/hashes/utils.js';
import { nodeError, shown, wrongArgument } from './errors.ts';

/** The names of RSA signatures stand for their hashes, with any kind of key. */
const RSA_AFFIX = /^rsa-|^id-rsassa-pkcs1-v1_5-with-|withrsaencryption$/;

export function findDigest(algorithm: unknown): CHash {
  if (typeof algorithm !== 'string') throw wrongArgument('algorithm', 'of type string');
  const digests: Record<string, CHash> = {
    ripemd160,
    sha1,
    sha224,
    sha256,
    sha384,
    sha512,
    'sha512-224': sha512_224,
    'sha512-256': sha512_256,
    'sha3-224': sha3_224,
    'sha3-256': sha3_256,
    'sha3-384': sha3_384,
    'sha3-512': sha3_512,
  };
  const name = algorithm
    .toLowerCase()
    .replace(RSA_AFFIX, '')
    .replace(/^sha2?-/, 'sha')
    .replace('/', '-');
  if (Object.hasOwn(digests, name)) return digests[name] as CHash;
  throw nodeError('ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${shown(algorithm)}`);
}
