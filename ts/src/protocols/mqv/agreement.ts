// The ECC MQV primitive of NIST SP 800-56A, section 5.7.2.3.

import { pinnedCopy, withSecrets } from '../../base/secrets.ts';
import type { Bytes, Curve, CurveInfo } from '../../base/types.ts';
import { infoOf } from '../../curve/internals.ts';
import { readFields, readPoint, readSecretKey } from '../group/arguments.ts';
import { addPoints, multiplyPoint } from '../group/points.ts';
import { addScalars, multiplyScalars } from '../group/scalars.ts';

/** avf: (x mod 2^f) + 2^f as a scalar, where f is half the bits of n, rounded up. It is public. */
function associateValue({ orderBits, fieldBytes, scalarBytes }: CurveInfo, point: Bytes): Bytes {
  const f = Math.ceil(orderBits / 2);
  const length = Math.floor(f / 8) + 1;
  const low = point.slice(1 + fieldBytes - length, 1 + fieldBytes);
  const topBit = 1 << (f % 8);
  low[0] = ((low[0] as number) & (topBit - 1)) | topBit;
  const value = new Uint8Array(scalarBytes);
  value.set(low, scalarBytes - length);
  return value;
}

/**
 * The shared secret of Full MQV, from our two secret keys and the peer's two public keys: an x
 * coordinate at the field's width. It is not uniform: derive a key from it.
 *
 * @throws {CurveError} INVALID_SECRET_KEY or INVALID_PUBLIC_KEY.
 */
export function mqv(
  curve: Curve,
  own: { secretKey: Uint8Array; ephemeralSecretKey: Uint8Array },
  peer: { publicKey: Uint8Array; ephemeralPublicKey: Uint8Array },
): Bytes {
  const info = infoOf(curve);
  const { secretKey, ephemeralSecretKey } = readFields(own, 'own');
  const { publicKey, ephemeralPublicKey } = readFields(peer, 'peer');
  return withSecrets((hold) => {
    // 1 is static and 2 is ephemeral.
    const d1 = hold(readSecretKey(curve, secretKey, 'secretKey'));
    const d2 = hold(readSecretKey(curve, ephemeralSecretKey, 'ephemeralSecretKey'));
    const peer1 = readPoint(curve, publicKey, 'publicKey');
    const peer2 = readPoint(curve, ephemeralPublicKey, 'ephemeralPublicKey');

    // s = d2 + avf(d2·G)·d1, and the peer's s·G likewise.
    const weight = associateValue(info, curve.getPublicKey(d2, false));
    const s = hold(addScalars(curve, d2, hold(multiplyScalars(curve, weight, d1))));
    const weighted = multiplyPoint(curve, associateValue(info, peer2), peer1, false);
    const sum = addPoints(curve, peer2, weighted, false);
    return pinnedCopy(hold(curve.getSharedSecret(s, sum, { cofactor: true })));
  });
}
