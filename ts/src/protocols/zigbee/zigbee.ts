// The cryptography of Zigbee Smart Energy's key establishment.

import type { Bytes } from '../../base/types.ts';
import { sect163k1 } from '../../curve/generated/curves/sect163k1.ts';
import { sect283k1 } from '../../curve/generated/curves/sect283k1.ts';
import { readPoint } from '../group/arguments.ts';
import { type Certificate, parse, publicKeyOf, type SuiteCurves } from './certificates.ts';
import { type Confirmation, type Establishment, establish } from './establish.ts';

const CURVES: SuiteCurves = [sect163k1, sect283k1];

/**
 * The fields of a certificate of suite 1 (48 bytes, K-163) or suite 2 (74 bytes, K-283). They are
 * only claims until `confirm` has accepted the holder's tag.
 *
 * @throws {CurveError} INVALID_CERTIFICATE.
 */
export function parseCertificate(certificate: Uint8Array): Certificate {
  return parse(CURVES, certificate, 'certificate').fields;
}

/**
 * The compressed public key that the certificate stands for. A forged certificate gives a key too:
 * see `ecqvPublicKey` for when to trust it.
 *
 * @throws {CurveError} INVALID_CERTIFICATE, or INVALID_PUBLIC_KEY for the CA's key.
 */
export async function certificatePublicKey(
  certificate: Uint8Array,
  caPublicKey: Uint8Array,
): Promise<Bytes> {
  const parsed = parse(CURVES, certificate, 'certificate');
  return publicKeyOf(parsed, readPoint(parsed.fields.curve, caPublicKey, 'caPublicKey'));
}

/**
 * One side of a key establishment, once certificates and ephemeral keys have been swapped. The
 * peer's certificate must be for `peerAddress`, and in suite 2 allow key agreement at `now`. The
 * arguments are read at once, so the caller may wipe them before the promise settles.
 *
 * @throws {CurveError} INVALID_CERTIFICATE, INVALID_SECRET_KEY or INVALID_PUBLIC_KEY.
 */
export function establishKey(exchange: Establishment): Promise<Confirmation> {
  return establish(CURVES, exchange);
}
