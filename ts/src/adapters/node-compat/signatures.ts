// ECDSA in one call, as `node:crypto` offers it.
import { type Hold, withSecrets } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import type { StandardHash } from '../../host/hashes.ts';
import type { ImportedKey } from '../../keys/key.ts';
import * as ecdsa from '../../protocols/ecdsa/ecdsa.ts';
import { type Callback, checkCallback, deliver } from './callbacks.ts';
import { createHasher, findDigest, invalidDigest, isCommon } from './digests.ts';
import { asBuffer, bytesOf, type KeyInput, type NodeBuffer } from './encodings.ts';
import { checkString, nodeError, wrongArgument, wrongOption } from './errors.ts';
import { type KeyArgument, type KeyOptions, openKey } from './key-arguments.ts';
import { foreignCrypto } from './runtime.ts';

type Algorithm = string | null | undefined;
type Format = 'der' | 'ieee-p1363';

/** A message with the name of its hash, or without one a digest. */
export interface Signed {
  bytes: Uint8Array;
  hash?: StandardHash;
}

/** Node reads it from any object, so from a key object or a Buffer too. */
export function formatOf(key: KeyArgument): Format {
  const { dsaEncoding = 'der' } = (key ?? {}) as KeyOptions;
  if (dsaEncoding === 'der' || dsaEncoding === 'ieee-p1363') return dsaEncoding;
  throw wrongOption('dsaEncoding', dsaEncoding);
}

export function openSigningKey(key: KeyArgument, hold: Hold): ImportedKey | undefined {
  if (!key) throw nodeError('ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
  return openKey(key, 'private', hold);
}

export function signWith(key: ImportedKey, { bytes, hash }: Signed, format: Format): Bytes {
  // Node's signatures are random, too.
  const options = { hash, prehash: hash !== undefined, format, extraEntropy: true };
  return ecdsa.sign(key.curve, bytes, key.secretKey as Bytes, options);
}

export function verifyWith(
  key: ImportedKey,
  { bytes, hash }: Signed,
  format: Format,
  signature: Uint8Array,
): boolean {
  const options = { hash, prehash: hash !== undefined, format };
  return ecdsa.verify(key.curve, signature, bytes, key.publicKey, options);
}

function readData(algorithm: Algorithm, data: KeyInput, callback: unknown): Uint8Array {
  checkString('algorithm', algorithm ?? '');
  if (callback !== undefined) checkCallback(callback);
  return bytesOf(data, undefined, 'data');
}

function signedOf(algorithm: Algorithm, bytes: Uint8Array): Signed {
  const hash = findDigest(algorithm ?? 'sha256');
  if (!hash) throw invalidDigest(algorithm as string);
  if (isCommon(hash)) return { bytes, hash };
  const hasher = createHasher(hash);
  hasher.update(bytes);
  return { bytes: hasher.digest() };
}

/** As `crypto.sign`. With no `algorithm` the hash is SHA-256. */
export function sign(algorithm: Algorithm, data: KeyInput, key: KeyArgument): NodeBuffer;
export function sign(
  algorithm: Algorithm,
  data: KeyInput,
  key: KeyArgument,
  callback: Callback<[NodeBuffer]>,
): void;
export function sign(
  algorithm: Algorithm,
  data: KeyInput,
  key: KeyArgument,
  callback?: Callback<[NodeBuffer]>,
): NodeBuffer | undefined {
  const bytes = readData(algorithm, data, callback);
  const format = formatOf(key);
  return withSecrets((hold) => {
    const opened = openSigningKey(key, hold);
    if (!opened) return foreignCrypto().sign(algorithm, bytes, key, callback);
    const signed = signedOf(algorithm, bytes);
    return deliver(callback, () => asBuffer(signWith(opened, signed, format)));
  });
}

/** As `crypto.verify`. `key` may be a certificate, which is not itself verified. */
export function verify(
  algorithm: Algorithm,
  data: KeyInput,
  key: KeyArgument,
  signature: KeyInput,
): boolean;
export function verify(
  algorithm: Algorithm,
  data: KeyInput,
  key: KeyArgument,
  signature: KeyInput,
  callback: Callback<[boolean]>,
): void;
export function verify(
  algorithm: Algorithm,
  data: KeyInput,
  key: KeyArgument,
  signature: KeyInput,
  callback?: Callback<[boolean]>,
): boolean | undefined {
  const bytes = readData(algorithm, data, callback);
  const format = formatOf(key);
  // Read as UTF-8, hex or base64 would only ever give false.
  if (typeof signature === 'string') {
    throw wrongArgument('signature', 'an instance of Buffer, TypedArray, or DataView');
  }
  const claimed = bytesOf(signature, undefined, 'signature');
  const opened = withSecrets((hold) => openKey(key, 'public', hold));
  if (!opened) return foreignCrypto().verify(algorithm, bytes, key, claimed, callback);
  const signed = signedOf(algorithm, bytes);
  return deliver(callback, () => verifyWith(opened, signed, format, claimed));
}
