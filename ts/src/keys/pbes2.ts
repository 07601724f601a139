// Encrypted PKCS#8 (RFC 5958, section 3) under PBES2 with PBKDF2 and AES-CBC (RFC 8018).
import { CurveError } from '../base/errors.ts';
import type { Bytes } from '../base/types.ts';
import { fillRandom } from '../host/random.ts';
import { children, content, type Element, oid, parseWhole, Tag, unsigned } from './asn1.ts';
import { element, integer, join, objectId, octets, type Pieces, sequence } from './asn1-writer.ts';
import { encrypted, malformed, tooLarge } from './refusals.ts';

export interface Pbes2 {
  readonly hash: string;
  readonly salt: Bytes;
  readonly iterations: number;
  readonly keyBits: number;
  readonly iv: Bytes;
}

export interface LockedKey {
  readonly scheme: Pbes2;
  readonly ciphertext: Bytes;
}

/** Some seconds of work. A file chooses its own count, and the work cannot be interrupted. */
export const MAX_ITERATIONS = 10_000_000;
/** What OWASP's Password Storage Cheat Sheet asks of PBKDF2 with SHA-256. */
export const DEFAULT_ITERATIONS = 600_000;
const BLOCK_BYTES = 16;
const SALT_BYTES = 16;

const PBES2 = '1.2.840.113549.1.5.13';
const PBKDF2 = '1.2.840.113549.1.5.12';
const HMAC_SHA1 = '1.2.840.113549.2.7';
const HMAC_SHA256 = '1.2.840.113549.2.9';
const AES_256_CBC = '2.16.840.1.101.3.4.1.42';

const HASHES: Record<string, string> = {
  [HMAC_SHA1]: 'SHA-1',
  [HMAC_SHA256]: 'SHA-256',
  '1.2.840.113549.2.10': 'SHA-384',
  '1.2.840.113549.2.11': 'SHA-512',
};
const KEY_BITS: Record<string, number> = {
  '2.16.840.1.101.3.4.1.2': 128,
  '2.16.840.1.101.3.4.1.22': 192,
  [AES_256_CBC]: 256,
};
/** The usual ones among those that WebCrypto lacks. */
const NAMES: Record<string, string> = {
  '1.2.840.113549.1.12.1.3': 'Triple DES',
  '1.2.840.113549.3.7': 'Triple DES',
  '1.3.6.1.4.1.11591.4.11': 'scrypt',
};

export function unsupportedScheme(name: string): Error {
  return encrypted(
    ` with ${name}, which decryptKey cannot undo here. Encrypt it again with AES-256: openssl pkcs8 -topk8 -iter ${DEFAULT_ITERATIONS} -in encrypted.pem -out key.pem`,
  );
}

function unsupportedOid(id: string): Error {
  return unsupportedScheme(NAMES[id] ?? `the algorithm with OID ${id}`);
}

/** The parameters of an AlgorithmIdentifier that must name `expected`. */
function parametersOf(identifier: Element | undefined, expected: string, what: string): Element[] {
  const [algorithm, parameters] = children(identifier, what);
  const id = oid(algorithm, what);
  if (id !== expected) throw unsupportedOid(id);
  return children(parameters, `the parameters of ${what}`);
}

function lookUp<T>(table: Record<string, T>, id: string): T {
  const found = table[id];
  if (found === undefined) throw unsupportedOid(id);
  return found;
}

/** The results are copies, which outlive the file. */
export function readEncrypted(locked: Element): LockedKey {
  const bytesOf = (field: Element | undefined, what: string) =>
    content(field, Tag.octetString, what).slice();
  const [algorithm, data] = children(locked, 'the encrypted key');
  const [derivation, encryption] = parametersOf(algorithm, PBES2, 'the encryption');
  const [salt, count, ...optional] = parametersOf(derivation, PBKDF2, 'the key derivation');
  const keyLength = optional[0]?.tag === Tag.integer ? optional.shift() : undefined;
  const prf = optional[0] ? oid(children(optional[0], 'the hash')[0], 'the hash') : HMAC_SHA1;
  const [cipher, iv] = children(encryption, 'the cipher');
  const scheme = {
    hash: lookUp(HASHES, prf),
    keyBits: lookUp(KEY_BITS, oid(cipher, 'the cipher')),
    salt: bytesOf(salt, 'the salt'),
    iterations: Number(unsigned(count, 'the iteration count')),
    iv: bytesOf(iv, 'the IV'),
  };
  const ciphertext = bytesOf(data, 'the encrypted key');

  if (scheme.iterations > MAX_ITERATIONS) {
    throw tooLarge(
      `asks for over ${MAX_ITERATIONS} iterations of PBKDF2. If you trust it, open it with openssl pkcs8`,
    );
  }
  if (scheme.iterations === 0) throw malformed('its iteration count is zero');
  if (keyLength && 8 * Number(unsigned(keyLength, 'the key length')) !== scheme.keyBits) {
    throw malformed("its key length is not its cipher's");
  }
  if (scheme.iv.length !== BLOCK_BYTES) throw malformed('its IV is not one block long');
  return { scheme, ciphertext };
}

/** SHA-256 and AES-256, with a fresh salt and IV. */
export function newScheme(iterations: number): Pbes2 {
  const [salt, iv] = [new Uint8Array(SALT_BYTES), new Uint8Array(BLOCK_BYTES)];
  fillRandom(salt);
  fillRandom(iv);
  return { hash: 'SHA-256', keyBits: 256, salt, iterations, iv };
}

/** For a scheme from `newScheme`. */
export function writeEncrypted({ salt, iterations, iv }: Pbes2, ciphertext: Uint8Array): Bytes {
  const identifier = (id: string, parameters: Pieces) => sequence(objectId(id), parameters);
  const hash = identifier(HMAC_SHA256, element(Tag.null));
  const derivation = identifier(PBKDF2, sequence(octets(salt), integer(iterations), hash));
  const scheme = identifier(PBES2, sequence(derivation, identifier(AES_256_CBC, octets(iv))));
  return join(sequence(scheme, octets(ciphertext)));
}

/** The test of a passphrase, since one wrong one in 256 gives good padding. */
export function isPkcs8(bytes: Uint8Array): boolean {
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
