// Encryption to a public key (RFC 9180). The KEM is ours; the key schedule and
// the AEAD are those of the `hpke` package.
import {
  AEAD_AES_256_GCM,
  CipherSuite,
  concat,
  DecapError,
  type KEMFactory,
  OpenError,
} from 'hpke';
import { assertBytes, copyBytes, isBytes, readOptions, wrongType } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { infoOf } from '../../curve/internals.ts';
import { subtleFor } from '../../host/subtle.ts';
import { readPoint, Secrets } from '../group/arguments.ts';
import { type DhGroup, dhkem, wipeKey } from './dhkem.ts';
import { hkdfSha256 } from './kdf.ts';

/** `open` needs the same values as `seal`. Strings are UTF-8, and both default to empty. */
interface Context {
  /** What the message is for, at most 65,535 bytes. It enters the key derivation. */
  info?: string | Uint8Array | undefined;
  /** Data that is authenticated with the message, and neither encrypted nor included. */
  aad?: string | Uint8Array | undefined;
}

/** IANA has no number for these curves. Ours are part of the format of sealed messages. */
const KEM_ID_BASE = 0xff00;
const GLS254_KEM_ID = 0xff80;
const MAX_INFO_BYTES = 0xffff;

const suites = /* @__PURE__ */ new WeakMap<Curve, CipherSuite>();

function groupOf(curve: Curve): DhGroup {
  const { name, oid, isStandard, orderBits, fieldBytes } = infoOf(curve);
  return {
    name,
    kemId: isStandard ? KEM_ID_BASE + Number(oid.split('.').pop()) : GLS254_KEM_ID,
    orderBits,
    publicKeyBytes: 1 + fieldBytes,
    randomSecretKey: () => curve.utils.randomSecretKey(),
    isValidSecretKey: (secretKey) => curve.utils.isValidSecretKey(secretKey),
    readSecretKey: (secretKey) => new Secrets().readKey(curve, secretKey, 'secretKey'),
    readPublicKey: (publicKey) => readPoint(curve, publicKey, 'publicKey', true),
    getPublicKey: (secretKey) => curve.getPublicKey(secretKey),
    getSharedSecret: (secretKey, publicKey) => curve.getSharedSecret(secretKey, publicKey),
  };
}

/**
 * DHKEM on this curve with HKDF-SHA256, for the `hpke` package's `CipherSuite`, which adds
 * sessions, exported secrets and pre-shared keys. Its public keys are compressed.
 */
export function kem(curve: Curve): KEMFactory {
  const group = groupOf(curve);
  return () => dhkem(group);
}

function suiteOf(curve: Curve): CipherSuite {
  const suite = suites.get(curve) ?? new CipherSuite(kem(curve), hkdfSha256, AEAD_AES_256_GCM);
  suites.set(curve, suite);
  return suite;
}

function readText(value: unknown, name: string): Bytes {
  if (typeof value === 'string') return copyBytes(new TextEncoder().encode(value));
  if (isBytes(value)) return copyBytes(value);
  throw wrongType(name, 'a string or a Uint8Array', value);
}

function readContext(options: Context | undefined): { info: Bytes; aad: Bytes } {
  const { info = new Uint8Array(), aad = new Uint8Array() } = readOptions(options, ['info', 'aad']);
  const context = { info: readText(info, 'options.info'), aad: readText(aad, 'options.aad') };
  if (context.info.length <= MAX_INFO_BYTES) return context;
  throw new RangeError(`options.info must be at most ${MAX_INFO_BYTES} bytes: aad has no limit`);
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
  assertBytes(plaintext, 'plaintext');
  const context = readContext(options);
  const recipient = readPoint(curve, publicKey, 'publicKey', true);
  subtleFor('seal');
  const message = copyBytes(plaintext);
  try {
    const key = await suite.DeserializePublicKey(recipient);
    const { encapsulatedSecret, ciphertext } = await suite.Seal(key, message, context);
    return concat(encapsulatedSecret, ciphertext) as Bytes;
  } finally {
    message.fill(0);
  }
}

/**
 * Decrypts what `seal` gave, and likewise reads its arguments at once.
 *
 * @throws {CurveError} DECRYPTION_FAILED, whatever is wrong with the message and whichever key it
 * was meant for; INVALID_SECRET_KEY if `secretKey` is no key of this curve at all.
 */
export async function open(
  curve: Curve,
  secretKey: Uint8Array,
  sealed: Uint8Array,
  options?: Context,
): Promise<Bytes> {
  const suite = suiteOf(curve);
  assertBytes(sealed, 'sealed');
  const context = readContext(options);
  const bytes = copyBytes(sealed);
  const secrets = new Secrets();
  try {
    const copy = secrets.readKey(curve, secretKey, 'secretKey');
    subtleFor('open');
    const key = await suite.DeserializePrivateKey(copy);
    const { Nenc } = suite.KEM;
    const opening = suite.Open(key, bytes.subarray(0, Nenc), bytes.subarray(Nenc), context);
    return (await opening.finally(() => wipeKey(key))) as Bytes;
  } catch (error) {
    if (!(error instanceof DecapError || error instanceof OpenError)) throw error;
    const message =
      'The message cannot be opened: it was altered or cut, or sealed with another curve, key, info or aad';
    throw new CurveError('DECRYPTION_FAILED', message);
  } finally {
    secrets.wipe();
  }
}
