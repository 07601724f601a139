// Encrypted private keys. Node's calls are synchronous, so the runtime's node:crypto does what
// WebCrypto does for `encryptKey`. It sees only bytes, and so need not know the curve.
import { type Hold, isAllZeros, pinnedBytes, pinnedCopy } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { runtimeHashName } from '../../host/hashes.ts';
import {
  DEFAULT_ITERATIONS,
  isPkcs8,
  newScheme,
  type Pbes2,
  writeEncrypted,
} from '../../keys/pbes2.ts';
import { encodePem } from '../../keys/pem.ts';
import type { KeyData } from '../../keys/unwrap/input.ts';
import { readLocked } from '../../keys/unwrap/locked.ts';
import { decode, encode, type KeyInput, type NodeBuffer } from './encodings.ts';
import { nodeError } from './errors.ts';
import type { ExportOptions } from './key-export.ts';
import { type Cipher, type RuntimeCrypto, runtimeCrypto } from './runtime.ts';

export function encryptPrivateKey(
  pkcs8: Bytes,
  options: ExportOptions,
  hold: Hold,
): string | NodeBuffer {
  const { format, type, cipher, passphrase } = options;
  const runtime = runtimeCrypto();
  if (!runtime) {
    const message = 'Without node:crypto there is no cipher: use encryptKey of binary-curves/keys';
    throw nodeError('ERR_CRYPTO_UNKNOWN_CIPHER', message);
  }
  const password = decode(passphrase as KeyInput, undefined, 'key.passphrase', hold);
  if (isAllZeros(password)) {
    throw nodeError('ERR_INVALID_ARG_VALUE', 'The passphrase is empty or all zeros.');
  }
  if (type !== 'pkcs8' || cipher?.toLowerCase() !== 'aes-256-cbc') {
    const source = { key: pkcs8, type: 'pkcs8', format: 'der' };
    return runtime.createPrivateKey<{ export(_: ExportOptions): string }>(source).export(options);
  }
  const scheme = newScheme(DEFAULT_ITERATIONS);
  const state = runtime.createCipheriv(...cipherOf(runtime, scheme, password, hold));
  const der = writeEncrypted(scheme, run(state, pkcs8, hold));
  return format === 'der' ? encode(der) : encodePem('ENCRYPTED PRIVATE KEY', der);
}

/** The PKCS#8 inside, which `hold` has. */
export function decryptPrivateKey(
  runtime: RuntimeCrypto,
  data: KeyData,
  password: Uint8Array,
  hold: Hold,
): Bytes {
  const { scheme, ciphertext } = readLocked(data);
  const state = runtime.createDecipheriv(...cipherOf(runtime, scheme, password, hold));
  try {
    const plaintext = run(state, ciphertext, hold);
    if (isPkcs8(plaintext)) return plaintext;
  } catch {
    // Bad padding, which is what most wrong passphrases give.
  }
  throw nodeError('ERR_OSSL_BAD_DECRYPT', 'The passphrase is wrong, or the key file is damaged');
}

function cipherOf(
  runtime: RuntimeCrypto,
  { hash, salt, iterations, keyBits, iv }: Pbes2,
  password: Uint8Array,
  hold: Hold,
): [name: string, key: Uint8Array, iv: Uint8Array] {
  const secret = hold(pinnedCopy(password));
  const key = runtime.pbkdf2Sync(secret, salt, iterations, keyBits / 8, runtimeHashName(hash));
  return [`aes-${keyBits}-cbc`, hold(key), iv];
}

function run(cipher: Cipher, input: Uint8Array, hold: Hold): Bytes {
  const [body, last] = [hold(cipher.update(input)), hold(cipher.final())];
  const output = hold(pinnedBytes(body.length + last.length));
  output.set(body);
  output.set(last, body.length);
  return output;
}
