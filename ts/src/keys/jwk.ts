// JSON Web Keys (RFC 7517, RFC 7518 section 6.2). No binary curve has a registered `crv`, so any
// name that getCurve knows will do.
import type { Hold } from '../base/secrets.ts';
import type { Bytes, Curve } from '../base/types.ts';
import { findCurve } from '../curve/lookup.ts';
import { decodeBase64 } from './digits.ts';
import { checkPrivate, checkPublic, type ImportedKey } from './key.ts';
import { malformed, unsupported } from './refusals.ts';

export type Jwk = { readonly [Name in 'kty' | 'crv' | 'x' | 'y' | 'd']?: unknown };

export const MAX_JWK_LENGTH = 64 * 1024;

const FOREIGN_TYPES = new Map<unknown, string>([
  ['RSA', 'RSA'],
  ['OKP', 'an Edwards or Montgomery curve, such as Ed25519 or X25519'],
  ['oct', 'a symmetric algorithm'],
]);

export function readJwk(curves: readonly Curve[], jwk: Jwk, hold: Hold): ImportedKey {
  const { kty, crv, x, y, d } = jwk;
  const foreign = FOREIGN_TYPES.get(kty);
  if (foreign) throw unsupported(foreign);
  if (kty !== 'EC' || typeof crv !== 'string') {
    throw malformed('a JWK needs "kty": "EC" and a "crv" at its top level; pass the key alone');
  }
  const curve = findCurve(curves, bounded(crv));
  const point = () => pointOf(curve, { x: member(x, 'x', hold), y: member(y, 'y', hold) });
  if (d === undefined) return checkPublic(curve, point());
  const hasPoint = x !== undefined || y !== undefined;
  return checkPrivate(curve, member(d, 'd', hold), hasPoint ? [point()] : [], hold);
}

function bounded(value: string): string {
  if (value.length > MAX_JWK_LENGTH) throw malformed('a member of the JWK is over 64 KiB');
  return value;
}

function member(value: unknown, name: string, hold: Hold): Bytes {
  const bytes =
    typeof value === 'string' && decodeBase64(hold(new TextEncoder().encode(bounded(value))));
  if (!bytes) throw malformed(`the JWK's "${name}" is missing or is not base64url`);
  return hold(bytes);
}

/** Coordinates should have the field's width, but some writers drop or add a leading zero. */
function pointOf(curve: Curve, coordinates: { x: Bytes; y: Bytes }): Bytes {
  const width = curve.lengths.sharedSecret;
  const point = new Uint8Array(1 + 2 * width).fill(4, 0, 1);
  for (const [i, [name, coordinate]] of Object.entries(coordinates).entries()) {
    if (coordinate.subarray(0, -width).some((byte) => byte !== 0)) {
      throw malformed(`the JWK's "${name}" is too long for ${curve.name}`);
    }
    const digits = coordinate.subarray(-width);
    point.set(digits, 1 + (i + 1) * width - digits.length);
  }
  return point;
}
