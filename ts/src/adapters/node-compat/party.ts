// Each method checks its arguments in Node's order, so that two faults give the same code as there.

import { areEqual, wipe, withSecrets } from '../../base/secrets.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { infoOf } from '../../curve/internals.ts';
import { normalizeSecretKey } from '../../keys/scalar.ts';
import { type AnyEncoding, decode, encode, type KeyInput, type Output } from './encodings.ts';
import { invalidCurve, nodeError, shown, translate } from './errors.ts';

export type PointFormat = 'uncompressed' | 'compressed' | 'hybrid';

/** One party to a key exchange, on a curve that it is given, so that it names no other. */
export class EcdhParty {
  readonly #curve: Curve;
  #secretKey: Bytes | undefined;
  /** Uncompressed. */
  #publicKey: Bytes | undefined;
  /** Whether `setPublicKey` has replaced the public key of `#secretKey` with another. */
  #isMismatched = false;

  constructor(curve: Curve) {
    this.#curve = curve;
  }

  /** Draws a new key pair and returns its public key. */
  generateKeys<E extends AnyEncoding = undefined>(encoding?: E, format?: PointFormat): Output<E> {
    this.#adopt(this.#curve.utils.randomSecretKey());
    return this.getPublicKey(encoding, format);
  }

  /** The x coordinate of the shared point. The peer's key must be in the prime-order subgroup. */
  computeSecret<E extends AnyEncoding = undefined>(
    otherPublicKey: KeyInput,
    inputEncoding?: AnyEncoding,
    outputEncoding?: E,
  ): Output<E> {
    const peerKey = decode(otherPublicKey, inputEncoding, 'key');
    if (!this.#publicKey || this.#isMismatched) {
      throw nodeError('ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    }
    const secretKey = this.#secretKey;
    const isInfinity = peerKey.length === 1 && peerKey[0] === 0;
    const failed = () => nodeError('ERR_CRYPTO_OPERATION_FAILED', 'Failed to compute ECDH key');
    if (isInfinity) throw failed();
    const secret = translate(
      'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY',
      'Public key is not valid for specified curve',
      () => {
        if (secretKey) return this.#curve.getSharedSecret(secretKey, peerKey);
        this.#curve.utils.convertPublicKey(peerKey, false);
        throw failed();
      },
    );
    return encode(secret, outputEncoding);
  }

  /** The public key in `format`, by default uncompressed. */
  getPublicKey<E extends AnyEncoding = undefined>(encoding?: E, format?: PointFormat): Output<E> {
    checkFormat(format);
    if (!this.#publicKey) {
      throw nodeError('ERR_CRYPTO_OPERATION_FAILED', 'Failed to get ECDH public key');
    }
    return encode(formatPoint(this.#curve, this.#publicKey, format), encoding);
  }

  /** The private key without its leading zero bytes, as in Node, so its length varies. */
  getPrivateKey<E extends AnyEncoding = undefined>(encoding?: E): Output<E> {
    if (!this.#secretKey) {
      throw nodeError('ERR_CRYPTO_OPERATION_FAILED', 'Failed to get ECDH private key');
    }
    return encode(this.#secretKey.slice(leadingZeros(this.#secretKey)), encoding);
  }

  /** Takes a big-endian integer in [1, n-1] of any length, and derives the public key. */
  setPrivateKey(privateKey: KeyInput, encoding?: AnyEncoding): this {
    translate('ERR_CRYPTO_INVALID_KEYTYPE', 'Private key is not valid for specified curve.', () =>
      withSecrets((hold) =>
        this.#adopt(normalizeSecretKey(this.#curve, decode(privateKey, encoding, 'key', hold))),
      ),
    );
    return this;
  }

  /** @deprecated As in Node: `setPrivateKey` derives the public key. */
  setPublicKey(publicKey: KeyInput, encoding?: AnyEncoding): this {
    const point = parsePoint(this.#curve, decode(publicKey, encoding, 'key'));
    const own = this.#secretKey ? this.#curve.getPublicKey(this.#secretKey, false) : point;
    this.#publicKey = point;
    this.#isMismatched = !areEqual(point, own);
    return this;
  }

  /** Changes nothing if the key is invalid. */
  #adopt(secretKey: Bytes): void {
    this.#publicKey = this.#curve.getPublicKey(secretKey, false);
    wipe(this.#secretKey);
    this.#secretKey = secretKey;
    this.#isMismatched = false;
  }
}

/** As `createECDH`, but a bundle holds only this curve, which may be a portable one. */
export function createECDHFor(curve: Curve): EcdhParty {
  if (!infoOf(curve).isStandard) throw invalidCurve();
  return new EcdhParty(curve);
}

export function checkFormat(format: unknown): void {
  if (format && format !== 'uncompressed' && format !== 'compressed' && format !== 'hybrid') {
    throw nodeError('ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${shown(format)}`);
  }
}

export function parsePoint(curve: Curve, encoded: Uint8Array): Bytes {
  return translate('ERR_CRYPTO_OPERATION_FAILED', 'Failed to convert Buffer to EC_POINT', () =>
    curve.utils.convertPublicKey(encoded, false),
  );
}

export function formatPoint(
  curve: Curve,
  uncompressed: Bytes,
  format: PointFormat | undefined,
): Bytes {
  if (format === 'compressed') return curve.utils.convertPublicKey(uncompressed, true);
  const point = uncompressed.slice();
  if (format === 'hybrid') {
    // 06 or 07: the uncompressed prefix joined with the compressed one.
    const [compressedPrefix = 0] = curve.utils.convertPublicKey(uncompressed, true);
    point[0] = 0x04 | compressedPrefix;
  }
  return point;
}

/** Counts without a branch, so that the count is all that the caller learns or gives away. */
function leadingZeros(bytes: Bytes): number {
  let count = 0;
  let bitsSoFar = 0;
  for (const byte of bytes) {
    bitsSoFar |= byte;
    count += (bitsSoFar - 1) >>> 31;
  }
  return count;
}
