// ECDSA with the nonces of RFC 6979.
import { hexToBytes } from '@noble/hashes/utils.js';
import { assertBytes, byteLength, copyBytes, isBytes, wrongType } from '../../base/arguments.ts';
import { asciiBytes } from '../../base/bytes.ts';
import { type Hold, withSecrets } from '../../base/secrets.ts';
import type { Bytes, Curve, CurveInfo } from '../../base/types.ts';
import { backendOf, infoOf } from '../../curve/internals.ts';
import { NONCE_REJECTED, OK, refusal, SECRET_LENGTH, unwrap } from '../../engine/status.ts';
import { fillRandom } from '../../host/random.ts';
import { digestOf } from './digest.ts';
import { reduceOnce } from './integers.ts';
import { nonces } from './nonces.ts';
import {
  type LenientOptions,
  readSettings,
  type Settings,
  SIGN_FORMATS,
  type SignOptions,
  VERIFY_FORMATS,
} from './options.ts';
import { encode, hasLowS, makeSLow, readingsOf } from './signatures.ts';

const constants = /* @__PURE__ */ new Map<CurveInfo, { order: Uint8Array; name: Uint8Array }>();

function constantsOf(info: CurveInfo): { order: Uint8Array; name: Uint8Array } {
  let known = constants.get(info);
  if (!known) {
    known = { order: hexToBytes(info.order), name: asciiBytes(info.name) };
    constants.set(info, known);
  }
  return known;
}

/**
 * RFC 6979 derives a nonce from the key and the digest alone, and related nonces on two curves give
 * away a key that both use. So its additional data (section 3.6) begins with the curve's name.
 */
function additionalData(
  info: CurveInfo,
  { nonce, extraEntropy = false }: Settings,
  hold: Hold,
): Uint8Array[] {
  if (nonce && !info.isStandard) {
    throw new TypeError(
      `options.nonce must be absent on ${info.name}, whose nonces always take its name`,
    );
  }
  const data = nonce ? [] : [constantsOf(info).name];
  if (extraEntropy === true) {
    const entropy = hold(new Uint8Array(info.scalarBytes));
    fillRandom(entropy);
    data.push(entropy);
  } else if (isBytes(extraEntropy)) {
    data.push(extraEntropy);
  } else if (extraEntropy !== false) {
    throw wrongType('options.extraEntropy', 'a boolean or a Uint8Array', extraEntropy);
  }
  return data;
}

/**
 * Signs `message`. The same curve, key, message and options give the same signature, unless
 * `extraEntropy` is true.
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
  assertBytes(message, 'message', true);
  assertBytes(secretKey, 'secretKey');
  const settings = readSettings(options, SIGN_FORMATS);
  const backend = backendOf(curve);
  return withSecrets((hold) => {
    const data = additionalData(info, settings, hold);
    if (byteLength(secretKey) !== info.scalarBytes) throw refusal(info, SECRET_LENGTH);
    const digest = digestOf(info, backend, message, settings);
    // One copy serves the nonce and the signature. If another thread could change the key between
    // the two, a nonce would be used with two keys.
    const key = hold(copyBytes(secretKey));
    const seed = [key, reduceOnce(digest, constantsOf(info).order), ...data];
    const nextNonce = nonces(backend, settings.hash, seed, info.orderBits, hold);
    for (;;) {
      const nonce = nextNonce();
      // The core takes as long to refuse as to sign, and some curves refuse every second nonce.
      if (info.oftenOutOfRange && backend.checkSecretKey(nonce) !== OK) continue;
      const result = backend.sign(key, digest, nonce);
      if (result === NONCE_REJECTED) continue;
      const signature = unwrap(info, result);
      if (settings.lowS) makeSLow(info, signature);
      return encode(info, signature, settings.format);
    }
  });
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
  assertBytes(message, 'message', true);
  assertBytes(publicKey, 'publicKey');
  const settings = readSettings(options, VERIFY_FORMATS);
  const backend = backendOf(curve);
  const digest = digestOf(info, backend, message, settings);
  return readingsOf(info, signature, settings.format).some(
    (compact) =>
      (!settings.lowS || hasLowS(info, compact)) &&
      backend.verify(compact, digest, publicKey) === OK,
  );
}
