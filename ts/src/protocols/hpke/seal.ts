// Encryption of one message to a public key (RFC 9180).
import {
  assertBytes,
  byteLength,
  copyBytes,
  isBytes,
  plainView,
  readOptions,
  readText,
} from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import { withSecrets } from '../../base/secrets.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { type AesGcm, aesGcm, TAG_BYTES } from '../../host/aes-gcm.ts';
import type { DhGroup } from './dhkem.ts';
import { NOTHING } from './kdf.ts';
import { type Suite, suiteOf } from './suite.ts';

/** `open` needs the same values as `seal`. Strings are UTF-8, and both default to empty. */
interface Context {
  /** What the message is for, at most 65,535 bytes. It enters the key derivation. */
  info?: string | Uint8Array | undefined;
  /** Data that is authenticated with the message, and neither encrypted nor included. */
  aad?: string | Uint8Array | undefined;
}

type OwnKey = Uint8Array | { readonly secretKey: Uint8Array; readonly publicKey: Uint8Array };

const CONTEXT_KEYS = ['info', 'aad'] as const;
const MAX_INFO_BYTES = 0xffff;
/** Hosts count the bytes of a message and its tag in 31 bits. */
const MAX_MESSAGE_BYTES = 2 ** 31 - 2 - TAG_BYTES;

function readContext(options: Context | undefined): Record<keyof Context, Uint8Array> {
  const { info = NOTHING, aad = NOTHING } = readOptions(options, CONTEXT_KEYS);
  return {
    info: readText(info, 'options.info', MAX_INFO_BYTES),
    aad: readText(aad, 'options.aad', MAX_MESSAGE_BYTES),
  };
}

function assertMessage(value: unknown, name: string, overhead: number): void {
  assertBytes(value, name, name === 'plaintext');
  if (byteLength(value) <= MAX_MESSAGE_BYTES + overhead) return;
  throw new RangeError(
    `${name} must be at most ${MAX_MESSAGE_BYTES + overhead} bytes: stream a larger file with ageRecipient and ageIdentity`,
  );
}

/** A key that is already compressed is checked when it is used, which saves decompressing it twice. */
function compressed(group: DhGroup, publicKey: Uint8Array): Bytes {
  const isCompressed = byteLength(publicKey) === group.publicKeyBytes;
  return isCompressed ? copyBytes(publicKey) : group.readPublicKey(publicKey);
}

/** Gives `use` the message's cipher and nonce. All is wiped when it returns, `sharedSecret` too. */
function withCipher<Result>(
  suite: Suite,
  caller: string,
  sharedSecret: Bytes,
  info: Uint8Array,
  use: (cipher: AesGcm, nonce: Bytes) => Result,
): Result {
  return withSecrets((hold) => {
    const { key, nonce } = suite.keySchedule(hold(sharedSecret), info, hold);
    const cipher = aesGcm(key, caller);
    try {
      return use(cipher, nonce);
    } finally {
      cipher.wipe();
    }
  });
}

/**
 * Encrypts `plaintext` so that only the holder of the secret key can read it, with HKDF-SHA256 and
 * AES-256-GCM. The result is longer by a compressed public key and 16 bytes. It does not say who
 * sent it. The arguments are read at once, so the caller may reuse them before the promise settles.
 *
 * @throws {CurveError} INVALID_PUBLIC_KEY.
 */
export async function seal(
  curve: Curve,
  publicKey: Uint8Array,
  plaintext: Uint8Array,
  options?: Context,
): Promise<Bytes> {
  const suite = suiteOf(curve);
  assertMessage(plaintext, 'plaintext', 0);
  const { info, aad } = readContext(options);
  assertBytes(publicKey, 'publicKey');
  const { enc, sharedSecret } = suite.encapsulate(compressed(suite.group, publicKey));
  const sealed = await withCipher(suite, 'seal', sharedSecret, info, (cipher, nonce) =>
    cipher.encrypt(nonce, aad, [plaintext], enc.length),
  );
  sealed.set(enc);
  return sealed;
}

function readOwnKey(key: OwnKey): { secretKey: Uint8Array; publicKey?: Uint8Array } {
  if (isBytes(key) || !('secretKey' in Object(key))) {
    assertBytes(key, 'secretKey');
    return { secretKey: key };
  }
  const { secretKey, publicKey } = key;
  assertBytes(secretKey, 'secretKey');
  assertBytes(publicKey, 'publicKey');
  return { secretKey, publicKey };
}

/** Undefined if `enc`, or our own public key, is no point. */
function decapsulate(
  suite: Suite,
  enc: Bytes,
  key: ReturnType<typeof readOwnKey>,
): Bytes | undefined {
  const { secretKey, publicKey } = key;
  try {
    return suite.decapsulate(enc, secretKey, publicKey && compressed(suite.group, publicKey));
  } catch (error) {
    if ((error as CurveError).code !== 'INVALID_PUBLIC_KEY') throw error;
  }
}

/**
 * Decrypts what `seal` gave, and likewise reads its arguments at once. With the key pair in place
 * of the secret key, it saves a multiplication.
 *
 * @throws {CurveError} DECRYPTION_FAILED, whatever is wrong with the message and whichever key it
 * was meant for; INVALID_SECRET_KEY if the secret key is no key of this curve at all.
 */
export async function open(
  curve: Curve,
  secretKey: OwnKey,
  sealed: Uint8Array,
  options?: Context,
): Promise<Bytes> {
  const suite = suiteOf(curve);
  const encBytes = suite.group.publicKeyBytes;
  assertMessage(sealed, 'sealed', encBytes + TAG_BYTES);
  const { info, aad } = readContext(options);
  const key = readOwnKey(secretKey);
  const bytes = plainView(sealed);
  const sharedSecret = decapsulate(suite, bytes.slice(0, encBytes), key);
  const plaintext =
    sharedSecret &&
    (await withCipher(suite, 'open', sharedSecret, info, (cipher, nonce) =>
      cipher.decrypt(nonce, aad, bytes.subarray(encBytes)),
    ));
  if (plaintext) return plaintext;
  const message =
    'The message cannot be opened: it was altered or cut, or sealed with another curve, key, info or aad';
  throw new CurveError('DECRYPTION_FAILED', message);
}
