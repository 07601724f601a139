// Keys from a shared secret, by HKDF.
import {
  assertBytes,
  copyBytes,
  readFlag,
  readOptions,
  readText,
  wrongType,
} from '../base/arguments.ts';
import { readHashName } from '../base/hash-name.ts';
import { pinnedCopy, withSecrets } from '../base/secrets.ts';
import type { Bytes, DeriveBytesOptions, DerivedKey, DeriveOptions } from '../base/types.ts';
import type { Backend } from '../engine/backend.ts';
import { hkdf, MAX_HKDF_BYTES } from '../engine/hkdf.ts';
import { subtleFor } from '../host/subtle.ts';

/** A call's two keys, and the backend that they go to. */
export interface Agreement {
  backend(): Backend;
  secret(cofactor: boolean | undefined): Bytes;
}

const BYTES_OPTIONS = ['info', 'salt', 'length', 'cofactor'] as const;
const KEY_OPTIONS = [
  'info',
  'salt',
  'algorithm',
  'extractable',
  'cofactor',
  'hash',
  'usages',
] as const;

/** The limit of Node's WebCrypto. */
const MAX_INFO_BYTES = 1024;

function readContext({ info, salt = new Uint8Array() }: Partial<DeriveBytesOptions>) {
  const text = readText(info, 'options.info');
  assertBytes(salt, 'options.salt');
  return { info: text, salt };
}

export function deriveBytes(agreement: Agreement, options: DeriveBytesOptions): Bytes {
  const given = readOptions(options, BYTES_OPTIONS);
  const { info, salt } = readContext(given);
  const { length = 32, cofactor } = given;
  if (typeof length !== 'number') throw wrongType('options.length', 'a number', length);
  if (!Number.isInteger(length) || length < 1 || length > MAX_HKDF_BYTES) {
    throw new RangeError(
      `options.length must be a whole number of bytes from 1 to ${MAX_HKDF_BYTES}`,
    );
  }
  return withSecrets((hold) => {
    const secret = hold(agreement.secret(cofactor));
    return hkdf(agreement.backend(), secret, salt, info, length);
  });
}

function usagesOf(algorithm: { name: string } | null): KeyUsage[] {
  const name = `${algorithm?.name}`.toUpperCase();
  if (name === 'HMAC') return ['sign', 'verify'];
  if (name === 'AES-KW') return ['wrapKey', 'unwrapKey'];
  if (name.startsWith('AES-')) return ['encrypt', 'decrypt'];
  throw wrongType('options.algorithm', 'the parameters of an AES or HMAC key', algorithm);
}

function nameOf(hash: unknown): unknown {
  return (hash as { name?: string } | null)?.name ?? hash;
}

function copyAlgorithm(algorithm: { name: string; length?: number; hash?: unknown }) {
  const { name, length, hash } = algorithm;
  return { name, length, hash: nameOf(hash) } as HmacImportParams;
}

/** Everything is read before the first await, so the caller may then reuse its arrays. */
export function deriveKey(agreement: Agreement, options: DeriveOptions): Promise<DerivedKey> {
  return withSecrets(async (hold) => {
    const given = readOptions(options, KEY_OPTIONS);
    const { info, salt } = readContext(given);
    const { algorithm = { name: 'AES-GCM', length: 256 }, usages: chosen } = given;
    const defaults = usagesOf(algorithm);
    if (chosen !== undefined && !Array.isArray(chosen)) {
      throw wrongType('options.usages', 'an array', chosen);
    }
    const usages = [...(chosen ?? defaults)];
    const isExtractable = readFlag(given.extractable, 'options.extractable', false);
    const hash = readHashName(nameOf(given.hash), ['SHA-256', 'SHA-384', 'SHA-512']);
    const keyType = copyAlgorithm(algorithm);
    const subtle = subtleFor('deriveKey');
    const secret = hold(agreement.secret(given.cofactor));

    // The usual keys take one call of WebCrypto. It derives the others, and judges odd lengths.
    const { length = 0 } = keyType;
    if (hash === 'SHA-256' && [128, 192, 256].includes(length)) {
      const bytes = hold(hkdf(agreement.backend(), secret, salt, info, length / 8));
      return subtle.importKey('raw', hold(pinnedCopy(bytes)), keyType, isExtractable, usages);
    }
    const kdf = { name: 'HKDF', hash, salt: copyBytes(salt), info: copyBytes(info) };
    const material = await subtle.importKey('raw', hold(pinnedCopy(secret)), 'HKDF', false, [
      'deriveKey',
    ]);
    return subtle.deriveKey(kdf, material, keyType, isExtractable, usages).catch((error: Error) => {
      if (kdf.info.length <= MAX_INFO_BYTES || error.name !== 'OperationError') throw error;
      const message = `options.info must be at most ${MAX_INFO_BYTES} bytes here: pass a hash of it`;
      throw new DOMException(message, 'OperationError');
    });
  });
}
