// ECQV implicit certificates (SEC 4, section 3). The certificate's format and hash are the caller's.
import { assertBytes, copyBytes, wrongType } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { infoOf } from '../../curve/internals.ts';
import { leftmostBits } from '../ecdsa/integers.ts';
import { readFields, readPoint, Secrets } from '../group/arguments.ts';
import { addPoints, multiplyPoint } from '../group/points.ts';
import { addScalars, multiplyScalars } from '../group/scalars.ts';

/** e: the leftmost ⌊log2 n⌋ bits of the digest, as a scalar. It is public. */
function digestScalar(curve: Curve, digest: unknown, name: string): Bytes {
  const { orderBits, scalarBytes } = infoOf(curve);
  assertBytes(digest, name);
  const bits = leftmostBits(copyBytes(digest), orderBits - 1);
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
 * gives some key. Only its use shows that the holder has the secret key, and so that the CA issued it.
 *
 * @throws {CurveError} INVALID_PUBLIC_KEY, or INVALID_CERTIFICATE for a digest of zero.
 */
export function ecqvPublicKey(
  curve: Curve,
  certificate: { point: Uint8Array; digest: Uint8Array; caPublicKey: Uint8Array },
): Bytes {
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
  const secrets = new Secrets();
  try {
    const requested = readPoint(curve, requestPublicKey, 'requestPublicKey');
    const caKey = secrets.readKey(curve, caSecretKey, 'caSecretKey');
    // SEC 4 draws k again if the certified key is at infinity, which has one chance in n.
    const k = secrets.hold(curve.utils.randomSecretKey());
    const point = addPoints(curve, requested, curve.getPublicKey(k, false));
    const e = digestScalar(curve, digestOf(point.slice()), "digestOf's result");
    const contribution = addScalars(curve, secrets.hold(multiplyScalars(curve, e, k)), caKey);
    return { point, contribution };
  } finally {
    secrets.wipe();
  }
}

/**
 * The requester's certified secret key: e·requestSecretKey + contribution. Before using it, check
 * that its public key is the one that `ecqvPublicKey` gives.
 *
 * @throws {CurveError} INVALID_SECRET_KEY, or INVALID_CERTIFICATE for a digest of zero.
 */
export function ecqvSecretKey(
  curve: Curve,
  response: { requestSecretKey: Uint8Array; digest: Uint8Array; contribution: Uint8Array },
): Bytes {
  const { requestSecretKey, digest, contribution } = readFields(response, 'response');
  const e = digestScalar(curve, digest, 'digest');
  assertBytes(contribution, 'contribution');
  const secrets = new Secrets();
  try {
    const k = secrets.readKey(curve, requestSecretKey, 'requestSecretKey');
    const product = secrets.hold(multiplyScalars(curve, e, k));
    const secretKey = addScalars(curve, product, contribution);
    if (curve.utils.isValidSecretKey(secretKey)) return secretKey;
    const message = 'The contribution makes a secret key of zero: ask for a new certificate';
    throw new CurveError('INVALID_SECRET_KEY', message, 'out-of-range');
  } finally {
    secrets.wipe();
  }
}
