// Keys as microcontroller libraries keep them in memory: little-endian integers, padded to whole
// 32-bit words. A point is x then y, with no prefix.
import { assertBytes, byteLength, copyBytes } from '../base/arguments.ts';
import { CurveError } from '../base/errors.ts';
import { pinnedBytes, pinnedCopy, withSecrets } from '../base/secrets.ts';
import type { Bytes, Curve } from '../base/types.ts';
import { infoOf } from '../curve/internals.ts';
import { copySecretKey, fitSecretKey } from './scalar.ts';

const UNCOMPRESSED = 0x04;

function widths(curve: Curve): { field: number; padded: number } {
  if (!infoOf(curve).isStandard) {
    const message = `${curve.name} has no little-endian form. Send its keys as they are.`;
    throw new CurveError('UNSUPPORTED_CURVE', message);
  }
  const field = curve.lengths.sharedSecret;
  return { field, padded: 4 * Math.ceil(field / 4) };
}

/** Checks a little-endian public key (48 bytes on sect163r2) and returns it uncompressed. */
export function publicKeyFromLittleEndian(curve: Curve, bytes: Uint8Array): Bytes {
  const { field, padded } = widths(curve);
  assertBytes(bytes, 'bytes');
  if (byteLength(bytes) !== 2 * padded) {
    throw new CurveError(
      'INVALID_PUBLIC_KEY',
      `A little-endian ${curve.name} public key is ${2 * padded} bytes, not ${byteLength(bytes)}. Pass x then y, ${padded} bytes each, with no prefix.`,
      'length',
    );
  }
  const words = copyBytes(bytes);
  const point = new Uint8Array(1 + 2 * field);
  point[0] = UNCOMPRESSED;
  for (const i of [0, 1]) {
    const coordinate = words.subarray(i * padded, (i + 1) * padded);
    if (coordinate.subarray(field).some((byte) => byte !== 0)) {
      throw new CurveError(
        'INVALID_PUBLIC_KEY',
        `The padding of a little-endian ${curve.name} public key must be zero. Check the curve. If x and y are big-endian, drop the ${padded - field} leading zero bytes of each and put 04 in front.`,
        'out-of-range',
      );
    }
    point.set(coordinate.subarray(0, field).reverse(), 1 + i * field);
  }
  return curve.utils.convertPublicKey(point, false);
}

/** Checks a SEC 1 public key, in any form, and returns it as little-endian x then y. */
export function publicKeyToLittleEndian(curve: Curve, publicKey: Uint8Array): Bytes {
  const { field, padded } = widths(curve);
  assertBytes(publicKey, 'publicKey');
  const point = curve.utils.convertPublicKey(publicKey, false);
  const words = new Uint8Array(2 * padded);
  words.set(point.subarray(1, 1 + field).reverse());
  words.set(point.subarray(1 + field).reverse(), padded);
  return words;
}

/** Checks a little-endian secret key (24 bytes on sect163r2) and returns it as the curve takes it. */
export function secretKeyFromLittleEndian(curve: Curve, bytes: Uint8Array): Bytes {
  const { padded } = widths(curve);
  assertBytes(bytes, 'bytes');
  if (byteLength(bytes) !== padded) {
    throw new CurveError(
      'INVALID_SECRET_KEY',
      `A little-endian ${curve.name} secret key is ${padded} bytes, not ${byteLength(bytes)}. Keep the zeros at its end.`,
      'length',
    );
  }
  const keptBits = infoOf(curve).orderBits - 1;
  const advice = `Check its byte order. If it is the random input of tiny-ECDH, clear all but its low ${keptBits} bits, as that library does`;
  return withSecrets((hold) => fitSecretKey(curve, hold(pinnedCopy(bytes)).reverse(), advice));
}

/** Checks a secret key and returns it as the device holds it: 24 bytes on sect163r2. */
export function secretKeyToLittleEndian(curve: Curve, secretKey: Uint8Array): Bytes {
  const { padded } = widths(curve);
  assertBytes(secretKey, 'secretKey');
  return withSecrets((hold) => toWords(hold(copySecretKey(curve, secretKey)), padded));
}

/** The result of `getSharedSecret` as the device holds it: 24 bytes on sect163r2. */
export function sharedSecretToLittleEndian(curve: Curve, secret: Uint8Array): Bytes {
  const { field, padded } = widths(curve);
  assertBytes(secret, 'secret');
  if (byteLength(secret) !== field) {
    throw new CurveError(
      'INVALID_SECRET_KEY',
      `A ${curve.name} shared secret is ${field} bytes, not ${byteLength(secret)}. Pass the result of getSharedSecret.`,
      'length',
    );
  }
  return toWords(secret, padded);
}

function toWords(integer: Uint8Array, padded: number): Bytes {
  const words = pinnedBytes(padded);
  words.set(integer, padded - byteLength(integer));
  return words.reverse();
}
