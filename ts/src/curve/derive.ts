// HKDF by WebCrypto.
import {
  assertBytes,
  copyBytes,
  isBytes,
  readFlag,
  readOptions,
  wrongType,
} from '../base/arguments.ts';
import type { Bytes, DerivedKey, DeriveOptions } from '../base/types.ts';
import { subtleFor } from '../host/subtle.ts';

/** Node's limit. */
const MAX_INFO_BYTES = 1024;

const DERIVE_OPTIONS = [
  'info',
  'salt',
  'algorithm',
  'extractable',
  'cofactor',
  'hash',
  'usages',
] as const;

function usagesOf(algorithm: { name: string } | null): KeyUsage[] {
  const name = `${algorithm?.name}`.toUpperCase();
  if (name === 'HMAC') return ['sign', 'verify'];
  if (name === 'AES-KW') return ['wrapKey', 'unwrapKey'];
  if (name.startsWith('AES-')) return ['encrypt', 'decrypt'];
  throw wrongType('options.algorithm', 'the parameters of an AES or HMAC key', algorithm);
}

function nameOf(hash: unknown): unknown {
  return typeof hash === 'object' ? (hash as { name?: string } | null)?.name : hash;
}

/** In WebCrypto's spellings or Node's. */
function readHash(hash: unknown): string {
  const name = nameOf(hash);
  const bits = typeof name === 'string' && name.match(/^sha-?(256|384|512)$/i)?.[1];
  if (!bits) throw new TypeError("options.hash must be 'SHA-256', 'SHA-384' or 'SHA-512'");
  return `SHA-${bits}`;
}

function copyAlgorithm(algorithm: { name: string; length?: number; hash?: unknown }) {
  const { name, length, hash } = algorithm;
  return { name, length, hash: nameOf(hash) } as HmacImportParams;
}

/** Everything is read before the first await, so the caller may then reuse its arrays. */
export async function deriveKey(
  computeSecret: () => Bytes,
  options: DeriveOptions,
): Promise<DerivedKey> {
  const {
    info,
    salt = new Uint8Array(),
    algorithm = { name: 'AES-GCM', length: 256 },
    extractable,
    hash = 'SHA-256',
    usages: given,
  } = readOptions(options, DERIVE_OPTIONS);
  if (typeof info !== 'string' && !isBytes(info)) {
    throw wrongType('options.info', 'a string or a Uint8Array', info);
  }
  assertBytes(salt, 'options.salt');
  const defaults = usagesOf(algorithm);
  if (given !== undefined && !Array.isArray(given)) {
    throw wrongType('options.usages', 'an array', given);
  }
  const usages = [...(given ?? defaults)];
  const isExtractable = readFlag(extractable, 'options.extractable', false);
  const hkdf = {
    name: 'HKDF',
    hash: readHash(hash),
    salt: copyBytes(salt),
    info: typeof info === 'string' ? new TextEncoder().encode(info) : copyBytes(info),
  };
  const keyType = copyAlgorithm(algorithm);
  const subtle = subtleFor('deriveKey');
  const secret = computeSecret();
  try {
    const material = await subtle.importKey('raw', secret, 'HKDF', false, ['deriveKey']);
    return await subtle.deriveKey(hkdf, material, keyType, isExtractable, usages);
  } catch (error) {
    if (hkdf.info.length <= MAX_INFO_BYTES || (error as Error).name !== 'OperationError')
      throw error;
    const message = `options.info must be at most ${MAX_INFO_BYTES} bytes here: pass a hash of it`;
    throw new DOMException(message, 'OperationError');
  } finally {
    secret.fill(0);
  }
}
