// The checks that every format ends in.
import { type Hold, pinnedCopy, withSecrets } from '../base/secrets.ts';
import type { Bytes, Curve } from '../base/types.ts';
import { encodesPoint } from './points.ts';
import { mismatch } from './refusals.ts';
import { fitSecretKey } from './scalar.ts';

export interface ImportedKey {
  curve: Curve;
  /** Uncompressed. */
  publicKey: Bytes;
  /** Present when the file holds a private key. */
  secretKey?: Bytes;
}

/** Runs a reader. Of all that it holds, only a copy of its result's secret key is left. */
export function releaseKey(read: (hold: Hold) => ImportedKey): ImportedKey {
  return withSecrets((hold) => {
    const key = read(hold);
    return key.secretKey ? { ...key, secretKey: pinnedCopy(key.secretKey) } : key;
  });
}

/** `points` are the public keys that the file gives for the scalar. */
export function checkPrivate(
  curve: Curve,
  scalar: Uint8Array,
  points: readonly Uint8Array[],
  hold: Hold,
): ImportedKey {
  const secretKey = hold(fitSecretKey(curve, scalar, 'Check that it belongs to this curve'));
  const publicKey = curve.getPublicKey(secretKey, false);
  if (!points.every((point) => encodesPoint(curve, point, publicKey))) {
    throw mismatch('its public key does not belong to its secret key');
  }
  return { curve, publicKey, secretKey };
}

export function checkPublic(curve: Curve, point: Uint8Array): ImportedKey {
  return { curve, publicKey: curve.utils.convertPublicKey(point, false) };
}
