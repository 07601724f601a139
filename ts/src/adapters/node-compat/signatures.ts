// ECDSA as `node:crypto` offers it, in one call or in parts.
import type { CHash } from '@noble/hashes/utils.js';
import type { Bytes } from '../../base/types.ts';
import * as ecdsa from '../../protocols/ecdsa/ecdsa.ts';
import { findDigest } from './digests.ts';
import {
  type AnyEncoding,
  encode,
  isEncoding,
  type KeyInput,
  type NodeBuffer,
  type Output,
  viewOf,
} from './encodings.ts';
import { nodeError, wrongArgument } from './errors.ts';
import { type OpenedKey, openKey, type SigningKey } from './signing-keys.ts';

type Algorithm = string | null | undefined;
type Callback<T> = (error: Error | null, result: T) => void;

function signDigest(digest: Uint8Array, key: SigningKey): Bytes {
  const { curve, secretKey, dsaEncoding } = openKey(key, 'private');
  try {
    // Node's signatures are random, too.
    const options = { prehash: false, extraEntropy: true, dsaEncoding };
    return ecdsa.sign(curve, digest, secretKey as Bytes, options);
  } finally {
    secretKey?.fill(0);
  }
}

function openPublicKey(key: SigningKey): OpenedKey {
  const opened = openKey(key, 'public');
  opened.secretKey?.fill(0);
  return opened;
}

function verifyDigest(digest: Uint8Array, key: OpenedKey, signature: Uint8Array): boolean {
  const { curve, publicKey, dsaEncoding } = key;
  return ecdsa.verify(curve, signature, digest, publicKey, { prehash: false, dsaEncoding });
}

function digestOf(algorithm: Algorithm, data: KeyInput): Uint8Array {
  return findDigest(algorithm ?? 'sha256')(viewOf(data, 'utf8', 'data'));
}

/** The work is done at once either way. As in Node, a bad argument or key throws at once too. */
function deliver<T>(callback: Callback<T> | undefined, compute: () => T): T | undefined {
  if (callback === undefined) return compute();
  if (typeof callback !== 'function') throw wrongArgument('callback', 'of type function');
  const result = compute();
  setTimeout(() => callback(null, result));
  return undefined;
}

/** As `crypto.sign`. With no `algorithm` the hash is SHA-256. */
export function sign(algorithm: Algorithm, data: KeyInput, key: SigningKey): NodeBuffer;
export function sign(
  algorithm: Algorithm,
  data: KeyInput,
  key: SigningKey,
  callback: Callback<NodeBuffer>,
): void;
export function sign(
  algorithm: Algorithm,
  data: KeyInput,
  key: SigningKey,
  callback?: Callback<NodeBuffer>,
): NodeBuffer | undefined {
  return deliver(
    callback,
    () => encode(signDigest(digestOf(algorithm, data), key), undefined) as NodeBuffer,
  );
}

/** As `crypto.verify`. `key` may be a certificate, which is not itself verified. */
export function verify(
  algorithm: Algorithm,
  data: KeyInput,
  key: SigningKey,
  signature: KeyInput,
): boolean;
export function verify(
  algorithm: Algorithm,
  data: KeyInput,
  key: SigningKey,
  signature: KeyInput,
  callback: Callback<boolean>,
): void;
export function verify(
  algorithm: Algorithm,
  data: KeyInput,
  key: SigningKey,
  signature: KeyInput,
  callback?: Callback<boolean>,
): boolean | undefined {
  return deliver(callback, () => {
    // Read as UTF-8, hex or base64 would only ever give false.
    if (typeof signature === 'string') {
      throw wrongArgument('signature', 'an instance of Buffer, TypedArray, or DataView');
    }
    const bytes = viewOf(signature, undefined, 'signature');
    return verifyDigest(digestOf(algorithm, data), openPublicKey(key), bytes);
  });
}

/** Hashes a message as its parts arrive, and gives the digest once. */
class Message {
  #hash: ReturnType<CHash['create']> | undefined;

  constructor(algorithm: string) {
    this.#hash = findDigest(algorithm).create();
  }

  /** As in Node, a string in an unknown encoding counts as UTF-8. */
  update(data: KeyInput, inputEncoding?: AnyEncoding): this {
    if (typeof data === 'string' && /^hex$/i.test(`${inputEncoding}`) && data.length % 2 !== 0) {
      const message = `The argument 'encoding' is invalid for data of length ${data.length}.`;
      throw nodeError('ERR_INVALID_ARG_VALUE', message);
    }
    const bytes = viewOf(data, isEncoding(inputEncoding) ? inputEncoding : 'utf8', 'data');
    this.#state().update(bytes);
    return this;
  }

  /** `update`, under the name that a stream gives it. */
  write(data: KeyInput, inputEncoding?: AnyEncoding): boolean {
    this.update(data, inputEncoding);
    return true;
  }

  end(data?: KeyInput, inputEncoding?: AnyEncoding): this {
    return data === undefined ? this : this.update(data, inputEncoding);
  }

  /** A bad key leaves the message as it was. */
  protected finish<T>(use: (digest: Uint8Array) => T): T {
    const result = use(this.#state().clone().digest());
    this.#hash = undefined;
    return result;
  }

  #state(): ReturnType<CHash['create']> {
    if (!this.#hash) throw nodeError('ERR_CRYPTO_INVALID_STATE', 'Not initialised');
    return this.#hash;
  }
}

/** As `crypto.Sign`, but not a stream. */
export class Sign extends Message {
  sign<E extends AnyEncoding = undefined>(key: SigningKey, outputEncoding?: E): Output<E> {
    const signature = this.finish((digest) => signDigest(digest, key));
    return encode(signature, outputEncoding) as Output<E>;
  }
}

/** As `crypto.Verify`, but not a stream. */
export class Verify extends Message {
  verify(key: SigningKey, signature: KeyInput, signatureEncoding?: AnyEncoding): boolean {
    const opened = openPublicKey(key);
    const bytes = viewOf(signature, signatureEncoding, 'signature');
    if (opened.dsaEncoding !== 'der' && bytes.length !== 2 * opened.curve.lengths.secretKey) {
      throw nodeError('ERR_CRYPTO_OPERATION_FAILED', 'Malformed signature');
    }
    return this.finish((digest) => verifyDigest(digest, opened, bytes));
  }
}
