// ECQV implicit certificates (SEC 4, section 3). The certificate's format and hash are the caller's.
import { assertBytes, plainView, wrongType } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import { areEqual, pinnedCopy, withSecrets } from '../../base/secrets.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { infoOf } from '../../curve/internals.ts';
import { leftmostBits } from '../ecdsa/integers.ts';
import { readFields, readPoint, readSecretKey } from '../group/arguments.ts';
import { addPoints, multiplyPoint } from '../group/points.ts';
import { addScalars, multiplyScalars } from '../group/scalars.ts';

interface ImplicitCertificate {
  point: Uint8Array;
  /** The hash of the whole certificate, which holds `point`. */
  digest: Uint8Array;
  caPublicKey: Uint8Array;
}

/** e: the leftmost ⌊log2 n⌋ bits of the digest, as a scalar. It is public. */
function digestScalar(curve: Curve, digest: unknown, name: string): Bytes {
  const { orderBits, scalarBytes } = infoOf(curve);
  assertBytes(digest, name);
  const bits = leftmostBits(plainView(digest), orderBits - 1);
  // With e = 0, the certified key would be the CA's, and the contribution the CA's secret key.
  if (bits.every((byte) => byte === 0)) {
    const message = `${name} is empty or zero: it must be the hash of the certificate`;
    throw new CurveError('INVALID_CERTIFICATE', message);
  }
  const e = new Uint8Array(scalarBytes);
  e.set(bits, scalarBytes - bits.length);
  return e;
}

/**
 * The compressed public key that a certificate stands for: e·point + caPublicKey. Any certificate
 * gives some key, and a forger can even make a signature of the certificate that verifies under it.
 * Trust it after MQV with key confirmation, or a signature of your own fresh, prefixed challenge.
 *
 * @throws {CurveError} INVALID_PUBLIC_KEY, or INVALID_CERTIFICATE for a digest of zero.
 */
export function ecqvPublicKey(curve: Curve, certificate: ImplicitCertificate): Bytes {
  const { point, digest, caPublicKey } = readFields(certificate, 'certificate');
  const e = digestScalar(curve, digest, 'digest');
  const product = multiplyPoint(curve, e, readPoint(curve, point, 'point'), false);
  return addPoints(curve, product, readPoint(curve, caPublicKey, 'caPublicKey'));
}

/**
 * The CA's part. `digestOf` returns the hash of the certificate that holds the compressed `point`.
 * The requester needs that certificate and `contribution`, and neither is secret.
 *
 * @throws {CurveError} INVALID_PUBLIC_KEY, INVALID_SECRET_KEY, or INVALID_CERTIFICATE for a digest
 * of zero.
 */
export function ecqvIssue(
  curve: Curve,
  request: {
    requestPublicKey: Uint8Array;
    caSecretKey: Uint8Array;
    digestOf(point: Bytes): Uint8Array;
  },
): { point: Bytes; contribution: Bytes } {
  const { requestPublicKey, caSecretKey, digestOf } = readFields(request, 'request');
  if (typeof digestOf !== 'function') throw wrongType('digestOf', 'a function', digestOf);
  return withSecrets((hold) => {
    const requested = readPoint(curve, requestPublicKey, 'requestPublicKey');
    const caKey = hold(readSecretKey(curve, caSecretKey, 'caSecretKey'));
    // SEC 4 draws k again if the certified key is at infinity, which has one chance in n.
    const k = hold(curve.utils.randomSecretKey());
    const point = addPoints(curve, requested, curve.getPublicKey(k, false));
    const e = digestScalar(curve, digestOf(point.slice()), "digestOf's result");
    const contribution = addScalars(curve, hold(multiplyScalars(curve, e, k)), caKey);
    return { point, contribution };
  });
}

/**
 * The requester's certified secret key: e·requestSecretKey + contribution.
 *
 * @throws {CurveError} INVALID_CERTIFICATE unless its public key is the certificate's (the reception
 * check of SEC 4, section 3.6), INVALID_SECRET_KEY or INVALID_PUBLIC_KEY.
 */
export function ecqvSecretKey(
  curve: Curve,
  response: ImplicitCertificate & { requestSecretKey: Uint8Array; contribution: Uint8Array },
): Bytes {
  const { requestSecretKey, contribution, point, digest, caPublicKey } = readFields(
    response,
    'response',
  );
  const e = digestScalar(curve, digest, 'digest');
  assertBytes(contribution, 'contribution');
  const certified = ecqvPublicKey(curve, { point, digest, caPublicKey });
  return withSecrets((hold) => {
    const k = hold(readSecretKey(curve, requestSecretKey, 'requestSecretKey'));
    const secretKey = hold(addScalars(curve, hold(multiplyScalars(curve, e, k)), contribution));
    if (!curve.utils.isValidSecretKey(secretKey)) {
      const message = 'The contribution makes a secret key of zero: ask for a new certificate';
      throw new CurveError('INVALID_SECRET_KEY', message, 'out-of-range');
    }
    if (areEqual(curve.getPublicKey(secretKey), certified)) return pinnedCopy(secretKey);
    throw new CurveError(
      'INVALID_CERTIFICATE',
      "The contribution does not give the certificate's key: one of them was altered, or is for another request or CA",
    );
  });
}
