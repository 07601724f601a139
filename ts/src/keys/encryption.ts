// Secret keys under a passphrase, as `openssl pkcs8` keeps them. WebCrypto does the cryptography.
import { assertBytes, isBytes, readOptions, wrongType } from '../base/arguments.ts';
import { CurveError } from '../base/errors.ts';
import { type Hold, isAllZeros, pinnedCopy, wipe, withSecrets } from '../base/secrets.ts';
import type { Bytes, Curve } from '../base/types.ts';
import { subtleFor } from '../host/subtle.ts';
import { exportKey } from './export.ts';
import {
  DEFAULT_ITERATIONS,
  isPkcs8,
  MAX_ITERATIONS,
  newScheme,
  type Pbes2,
  unsupportedScheme,
  writeEncrypted,
} from './pbes2.ts';
import { encodePem } from './pem.ts';
import type { KeyData } from './unwrap/input.ts';
import { readLocked } from './unwrap/locked.ts';

export interface EncryptOptions {
  /** 'pem', the default, gives a string, and 'der' bytes. */
  format?: 'pem' | 'der' | undefined;
  /** Of PBKDF2: 600,000 by default, and at most 10,000,000. */
  iterations?: number | undefined;
}

/** In deployed Cloudflare Workers, though not in a local workerd. */
const WORKERS_MAX_ITERATIONS = 100_000;

/**
 * Checks a secret key and writes it as encrypted PKCS#8: PBKDF2 with SHA-256, then AES-256-CBC.
 * A passphrase that is a string counts as UTF-8.
 *
 * @throws {RangeError} For a passphrase that is empty or all zeros, as a wiped or transferred one is.
 */
export function encryptKey(
  curve: Curve,
  secretKey: Uint8Array,
  passphrase: string | Uint8Array,
  options?: EncryptOptions & { format?: 'pem' | undefined },
): Promise<string>;
export function encryptKey(
  curve: Curve,
  secretKey: Uint8Array,
  passphrase: string | Uint8Array,
  options: EncryptOptions & { format: 'der' },
): Promise<Bytes>;
export function encryptKey(
  curve: Curve,
  secretKey: Uint8Array,
  passphrase: string | Uint8Array,
  options?: EncryptOptions,
): Promise<string | Bytes>;
export async function encryptKey(
  curve: Curve,
  secretKey: Uint8Array,
  passphrase: string | Uint8Array,
  options?: EncryptOptions,
): Promise<string | Bytes> {
  assertBytes(secretKey, 'secretKey');
  assertPassphrase(passphrase);
  const { format = 'pem', iterations = DEFAULT_ITERATIONS } = readOptions(options, [
    'format',
    'iterations',
  ]);
  if (format !== 'pem' && format !== 'der') {
    throw new TypeError("options.format must be 'pem' or 'der'");
  }
  if (!Number.isInteger(iterations) || iterations < 1 || iterations > MAX_ITERATIONS) {
    throw new TypeError(`options.iterations must be an integer from 1 to ${MAX_ITERATIONS}`);
  }
  const subtle = subtleFor('encryptKey');
  const scheme = newScheme(iterations);
  const ciphertext = await withSecrets(async (hold) => {
    const password = passphraseBytes(passphrase, hold);
    // HMAC pads its key with zeros, so any number of them is the empty passphrase.
    if (isAllZeros(password)) {
      throw new RangeError('passphrase is empty or all zeros: was it unset, wiped or transferred?');
    }
    const plaintext = hold(exportKey(curve, secretKey, { type: 'pkcs8', format: 'der' }));
    const key = await cipherKey(subtle, password, scheme, 'encrypt');
    return subtle.encrypt({ name: 'AES-CBC', iv: scheme.iv }, key, plaintext);
  });
  const der = writeEncrypted(scheme, new Uint8Array(ciphertext));
  return format === 'der' ? der : encodePem('ENCRYPTED PRIVATE KEY', der);
}

/**
 * Opens encrypted PKCS#8, in any wrapping that `importKey` reads, and gives the DER inside it for
 * `importKey`. The format has no MAC: it is `importKey` that checks the key.
 *
 * @throws {CurveError} DECRYPTION_FAILED for a wrong passphrase, or INVALID_KEY_FILE.
 */
export async function decryptKey(data: KeyData, passphrase: string | Uint8Array): Promise<Bytes> {
  assertPassphrase(passphrase);
  const { scheme, ciphertext } = readLocked(data);
  const subtle = subtleFor('decryptKey');
  const key = await withSecrets((hold) =>
    cipherKey(subtle, passphraseBytes(passphrase, hold), scheme, 'decrypt'),
  );
  const plaintext = await subtle.decrypt({ name: 'AES-CBC', iv: scheme.iv }, key, ciphertext).then(
    (buffer) => new Uint8Array(buffer),
    () => new Uint8Array(),
  );
  if (isPkcs8(plaintext)) return plaintext;
  wipe(plaintext);
  throw new CurveError(
    'DECRYPTION_FAILED',
    'Cannot decrypt the key file: the passphrase is wrong, or the file is damaged.',
  );
}

function assertPassphrase(passphrase: unknown): void {
  if (typeof passphrase !== 'string' && !isBytes(passphrase)) {
    throw wrongType('passphrase', 'a string or a Uint8Array', passphrase);
  }
}

/** A copy, so that the caller may wipe the passphrase as soon as the call returns its promise. */
function passphraseBytes(passphrase: string | Uint8Array, hold: Hold): Bytes {
  const isText = typeof passphrase === 'string';
  return hold(isText ? new TextEncoder().encode(passphrase) : pinnedCopy(passphrase));
}

async function cipherKey(
  subtle: SubtleCrypto,
  password: Bytes,
  { hash, salt, iterations, keyBits }: Pbes2,
  usage: KeyUsage,
): Promise<CryptoKey> {
  try {
    const material = await subtle.importKey('raw', password, 'PBKDF2', false, ['deriveKey']);
    const derivation = { name: 'PBKDF2', hash, salt, iterations };
    const cipher = { name: 'AES-CBC', length: keyBits };
    return await subtle.deriveKey(derivation, material, cipher, false, [usage]);
  } catch (error) {
    if (iterations > WORKERS_MAX_ITERATIONS && `${error}`.includes('iteration')) {
      throw new CurveError(
        'BACKEND_UNAVAILABLE',
        `This runtime refuses ${iterations} iterations of PBKDF2: Cloudflare Workers cap them at 100,000. For use there, encrypt the key with { iterations: ${WORKERS_MAX_ITERATIONS} } and a long random passphrase.`,
      );
    }
    // Chromium leaves it out.
    throw keyBits === 192 ? unsupportedScheme('AES-192') : error;
  }
}
