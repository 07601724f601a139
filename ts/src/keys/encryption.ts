// Secret keys under a passphrase, as `openssl pkcs8` keeps them. WebCrypto does the cryptography.
import { assertBytes, copyBytes, isBytes, readOptions, wrongType } from '../base/arguments.ts';
import { CurveError } from '../base/errors.ts';
import type { Bytes, Curve } from '../base/types.ts';
import { fillRandom } from '../host/random.ts';
import { subtleFor } from '../host/subtle.ts';
import { type Element, parseWhole, Tag } from './asn1.ts';
import { exportKey } from './export.ts';
import { type Content, type KeyData, withContent } from './file.ts';
import {
  BLOCK_BYTES,
  MAX_ITERATIONS,
  type Pbes2,
  readEncrypted,
  unsupportedScheme,
  writeEncrypted,
} from './pbes2.ts';
import { encodePem } from './pem.ts';
import { malformed } from './refusals.ts';

export interface EncryptOptions {
  /** 'pem', the default, gives a string, and 'der' bytes. */
  format?: 'pem' | 'der' | undefined;
  /** Of PBKDF2: 600,000 by default, and at most 10,000,000. */
  iterations?: number | undefined;
}

/** What OWASP's Password Storage Cheat Sheet asks of PBKDF2 with SHA-256. */
const DEFAULT_ITERATIONS = 600_000;
const SALT_BYTES = 16;

/**
 * Checks a secret key and writes it as encrypted PKCS#8: PBKDF2 with SHA-256, then AES-256-CBC.
 * A passphrase that is a string counts as UTF-8.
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
  const [salt, iv] = [new Uint8Array(SALT_BYTES), new Uint8Array(BLOCK_BYTES)];
  fillRandom(salt);
  fillRandom(iv);
  const scheme = { hash: 'SHA-256', keyBits: 256, salt, iterations, iv };

  const plaintext = exportKey(curve, secretKey, { type: 'pkcs8', format: 'der' });
  try {
    const key = await cipherKey(subtle, passphrase, scheme, 'encrypt');
    const der = writeEncrypted(
      scheme,
      await subtle.encrypt({ name: 'AES-CBC', iv }, key, plaintext),
    );
    return format === 'der' ? der : encodePem('ENCRYPTED PRIVATE KEY', der);
  } finally {
    plaintext.fill(0);
  }
}

/**
 * Opens encrypted PKCS#8, in any wrapping that `importKey` reads, and gives the DER inside it for
 * `importKey`. The format has no MAC: it is `importKey` that checks the key.
 *
 * @throws {CurveError} DECRYPTION_FAILED for a wrong passphrase, or INVALID_KEY_FILE.
 */
export async function decryptKey(data: KeyData, passphrase: string | Uint8Array): Promise<Bytes> {
  assertPassphrase(passphrase);
  const { scheme, ciphertext } = withContent(data, (content) => readEncrypted(lockedKey(content)));
  const subtle = subtleFor('decryptKey');
  const key = await cipherKey(subtle, passphrase, scheme, 'decrypt');
  const plaintext = await subtle.decrypt({ name: 'AES-CBC', iv: scheme.iv }, key, ciphertext).then(
    (buffer) => new Uint8Array(buffer),
    () => new Uint8Array(),
  );
  // One wrong passphrase in 256 gives good padding.
  if (isPkcs8(plaintext)) return plaintext;
  plaintext.fill(0);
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

function lockedKey(content: Content): Element {
  const blocks = content.form === 'blocks' ? content.blocks : [];
  const [block, second] = blocks.filter(({ kind }) => kind === 'encrypted');
  if (second) throw malformed('it holds several encrypted keys; pass only the one you mean');
  if (block) return block.parse();
  // This throws if the key is encrypted in another way.
  blocks.find(({ kind }) => kind === 'private')?.parse();
  throw malformed('it holds no encrypted key; pass it to importKey as it is');
}

/** Reads the passphrase before its first await, so the caller may then wipe it. */
async function cipherKey(
  subtle: SubtleCrypto,
  passphrase: string | Uint8Array,
  { hash, salt, iterations, keyBits }: Pbes2,
  usage: KeyUsage,
): Promise<CryptoKey> {
  const bytes =
    typeof passphrase === 'string' ? new TextEncoder().encode(passphrase) : copyBytes(passphrase);
  try {
    const material = await subtle.importKey('raw', bytes, 'PBKDF2', false, ['deriveKey']);
    const derivation = { name: 'PBKDF2', hash, salt, iterations };
    const cipher = { name: 'AES-CBC', length: keyBits };
    return await subtle.deriveKey(derivation, material, cipher, false, [usage]);
  } catch (error) {
    // Chromium leaves it out.
    throw keyBits === 192 ? unsupportedScheme('AES-192') : error;
  } finally {
    bytes.fill(0);
  }
}

function isPkcs8(bytes: Bytes): boolean {
  try {
    const { tag, children } = parseWhole(bytes, 'the key');
    const tags = [tag, ...children.map((child) => child.tag)];
    return [Tag.sequence, Tag.integer, Tag.sequence, Tag.octetString].every(
      (t, i) => t === tags[i],
    );
  } catch (error) {
    if (error instanceof CurveError) return false;
    throw error;
  }
}
