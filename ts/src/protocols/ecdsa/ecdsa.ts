// ECDSA with the nonces of RFC 6979.
import { type CHash, hexToBytes } from '@noble/hashes/utils.js';
import {
  assertBytes,
  copyBytes,
  isBytes,
  readFlag,
  readOptions,
  wrongType,
} from '../../base/arguments.ts';
import type { Bytes, Curve, CurveInfo } from '../../base/types.ts';
import { backendOf, infoOf } from '../../curve/internals.ts';
import { NONCE_REJECTED, OK, refusal, SECRET_LENGTH, unwrap } from '../../engine/status.ts';
import { fillRandom } from '../../host/random.ts';
import { toDer } from './der.ts';
import { type HashName, plainView, readHash } from './hashes.ts';
import { leftmostBits, reduceOnce } from './integers.ts';
import { NonceGenerator } from './nonces.ts';
import { hasLowS, makeSLow, readingsOf } from './signatures.ts';

/** The options of both `verify` and `sign`. */
export interface VerifyOptions {
  /** Hashes the message and, in `sign`, derives the nonce. Default 'SHA-256'. */
  hash?: HashName | undefined;
  /**
   * 'compact', the default, is r ‖ s, as is 'ieee-p1363'. 'der' is OpenSSL's and `node:crypto`'s
   * default.
   */
  format?: 'compact' | 'ieee-p1363' | 'der' | undefined;
  /** `node:crypto`'s name for `format`, which counts when that is absent. */
  dsaEncoding?: 'ieee-p1363' | 'der' | undefined;
  /** False when `message` is already the digest. Default true. */
  prehash?: boolean | undefined;
  /** Of s and n - s, `sign` gives the lower and `verify` refuses the higher. Default false. */
  lowS?: boolean | undefined;
}

export interface SignOptions extends VerifyOptions {
  /** Mixed into the nonce (RFC 6979, section 3.6): these bytes, or fresh random ones for `true`. */
  extraEntropy?: boolean | Uint8Array | undefined;
}

interface LenientOptions extends Omit<SignOptions, 'format'> {
  /** 'any' takes DER, compact, or r ‖ s at the field's width. */
  format?: VerifyOptions['format'] | 'any';
}

/** `verify` takes them all too, so that one object serves both calls. */
const SIGN_OPTIONS = ['hash', 'format', 'dsaEncoding', 'prehash', 'lowS', 'extraEntropy'] as const;
const DSA_ENCODINGS = ['der', 'ieee-p1363'];
const SIGN_FORMATS = ['compact', 'der', 'ieee-p1363'];
const VERIFY_FORMATS = ['compact', 'der', 'ieee-p1363', 'any'];

const generators = new Map<CHash, NonceGenerator>();
const constants = new Map<CurveInfo, ReturnType<typeof constantsOf>>();

function cached<Key, Value>(cache: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!cache.has(key)) cache.set(key, create());
  return cache.get(key) as Value;
}

/**
 * RFC 6979 derives a nonce from the key and the digest alone, and one nonce on two curves gives away
 * the key. The standard curves must follow it, but gls254 can add its name.
 */
function constantsOf({ name, order, scalarBytes }: CurveInfo) {
  return {
    order: hexToBytes(order.padStart(2 * scalarBytes, '0')),
    label: Uint8Array.from(name === 'gls254' ? name : '', (letter) => letter.charCodeAt(0)),
  };
}

function readChoice(value: unknown, name: string, choices: readonly string[]): string {
  if (choices.includes(value as string)) return value as string;
  throw new TypeError(`options.${name} must be one of '${choices.join("', '")}'`);
}

function readSettings(options: LenientOptions, formats: readonly string[]) {
  const { hash, format, dsaEncoding = 'ieee-p1363', prehash, lowS } = options;
  const chosen =
    format === undefined
      ? readChoice(dsaEncoding, 'dsaEncoding', DSA_ENCODINGS)
      : readChoice(format, 'format', formats);
  return {
    hash: readHash(hash),
    format: chosen === 'ieee-p1363' ? 'compact' : chosen,
    prehash: readFlag(prehash, 'options.prehash', true),
    lowS: readFlag(lowS, 'options.lowS', false),
  };
}

function readEntropy(info: CurveInfo, extraEntropy: unknown = false): Bytes {
  if (isBytes(extraEntropy)) return copyBytes(extraEntropy);
  if (typeof extraEntropy !== 'boolean') {
    throw wrongType('options.extraEntropy', 'a boolean or a Uint8Array', extraEntropy);
  }
  const entropy = new Uint8Array(extraEntropy ? info.scalarBytes : 0);
  if (extraEntropy) fillRandom(entropy);
  return entropy;
}

/** The digest cut to the bit length of n. */
function digestOf(info: CurveInfo, message: Uint8Array, hash: CHash, prehash: boolean): Bytes {
  const bytes = plainView(message);
  return leftmostBits(prehash ? hash(bytes) : bytes, info.orderBits);
}

/**
 * Signs `message`. The same key, message and options give the same signature (RFC 6979), unless
 * `extraEntropy` is true. Never sign with one secret key on two curves: that can reveal it.
 *
 * @throws {CurveError} INVALID_SECRET_KEY.
 */
export function sign(
  curve: Curve,
  message: Uint8Array,
  secretKey: Uint8Array,
  options?: SignOptions,
): Bytes {
  const info = infoOf(curve);
  assertBytes(message, 'message');
  assertBytes(secretKey, 'secretKey');
  const given = readOptions(options, SIGN_OPTIONS);
  const { hash, format, prehash, lowS } = readSettings(given, SIGN_FORMATS);
  const backend = backendOf(curve);
  const digest = digestOf(info, message, hash, prehash);
  const { order, label } = cached(constants, info, () => constantsOf(info));
  const nonces = cached(generators, hash, () => new NonceGenerator(hash));

  const entropy = readEntropy(info, given.extraEntropy);
  // One copy serves the nonce and the signature. If another thread could change the key between
  // the two, a nonce would be used with two keys.
  const key = copyBytes(secretKey);
  let nonce: Bytes | undefined;
  try {
    if (key.length !== info.scalarBytes) throw refusal(info, SECRET_LENGTH);
    nonces.start([key, reduceOnce(digest, order), label, entropy]);
    for (;;) {
      nonce = nonces.next(info.orderBits);
      // The core takes as long to refuse as to sign, and some curves refuse every second nonce.
      const isScreenedOut = info.oftenOutOfRange && backend.checkSecretKey(nonce) !== OK;
      const result = isScreenedOut ? NONCE_REJECTED : backend.sign(key, digest, nonce);
      if (result !== NONCE_REJECTED) {
        const signature = unwrap(info, result);
        if (lowS) makeSLow(info, signature);
        return format === 'der' ? toDer(signature) : signature;
      }
      nonce.fill(0);
    }
  } finally {
    nonces.wipe();
    nonce?.fill(0);
    key.fill(0);
    entropy.fill(0);
  }
}

/**
 * Whether `signature` is `publicKey`'s signature of `message`. False for a malformed signature or
 * an invalid key. DER is strict. The time depends on the inputs.
 */
export function verify(
  curve: Curve,
  signature: Uint8Array,
  message: Uint8Array,
  publicKey: Uint8Array,
  options?: LenientOptions,
): boolean {
  const info = infoOf(curve);
  assertBytes(signature, 'signature');
  assertBytes(message, 'message');
  assertBytes(publicKey, 'publicKey');
  const { hash, format, prehash, lowS } = readSettings(
    readOptions(options, SIGN_OPTIONS),
    VERIFY_FORMATS,
  );
  const backend = backendOf(curve);
  const readings = readingsOf(info, copyBytes(signature), format);
  if (readings.length === 0) return false;
  const digest = digestOf(info, message, hash, prehash);
  return readings.some(
    (compact) =>
      (!lowS || hasLowS(info, compact)) && backend.verify(compact, digest, publicKey) === OK,
  );
}
