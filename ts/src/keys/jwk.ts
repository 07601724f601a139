// JSON Web Keys (RFC 7517, RFC 7518 section 6.2). No binary curve has a registered `crv`, so any
// name that getCurve knows will do.

import type { Bytes, Curve } from '../base/types.ts';
import { findCurve } from '../curve/lookup.ts';
import type { Track } from './blocks.ts';
import { malformed, unsupported } from './refusals.ts';
import type { PrivateFields, PublicFields } from './structures.ts';
import { fromBase64 } from './text.ts';

type Members = Record<string, unknown>;

const MAX_JSON_LENGTH = 64 * 1024;

const FOREIGN_TYPES = new Map<unknown, string>([
  ['RSA', 'RSA'],
  ['OKP', 'an Edwards or Montgomery curve, such as Ed25519 or X25519'],
  ['oct', 'a symmetric algorithm'],
]);

export function holdsJwk(text: string): boolean {
  return text.includes('"kty"');
}

export function readJwk(
  text: string,
  curves: readonly Curve[],
  track: Track,
): PrivateFields | PublicFields {
  const jwk = onlyKey(parseJson(text));
  const foreign = FOREIGN_TYPES.get(jwk.kty);
  if (foreign) throw unsupported(foreign);
  if (jwk.kty !== 'EC' || typeof jwk.crv !== 'string') {
    throw malformed('a JWK needs "kty": "EC" and a "crv" at its top level; pass the key alone');
  }
  const curve = findCurve(curves, jwk.crv);
  if (jwk.d === undefined) return { curve, point: pointOf(jwk, curve) };
  const scalar = member(jwk, 'd');
  track(scalar);
  const hasPoint = jwk.x !== undefined || jwk.y !== undefined;
  return { curve, scalar, embeddedPoints: hasPoint ? [pointOf(jwk, curve)] : [] };
}

function parseJson(text: string): Members {
  const json = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  if (json.length > MAX_JSON_LENGTH) throw malformed('its JSON is over 64 KiB; pass the JWK alone');
  try {
    return JSON.parse(json);
  } catch {
    // The engine's own message quotes the text.
    throw malformed('it looks like a JWK, but is not one JSON object; copy one whole key');
  }
}

function onlyKey(json: Members): Members {
  if (!Array.isArray(json.keys)) return json;
  if (json.keys.length === 1) return json.keys[0] ?? {};
  throw malformed(`it is a JWK Set of ${json.keys.length} keys; pass the one you mean`);
}

function member(jwk: Members, name: string): Bytes {
  const value = jwk[name];
  const bytes = typeof value === 'string' && fromBase64(value);
  if (!bytes) throw malformed(`the JWK's "${name}" is missing or is not base64url`);
  return bytes;
}

/** Coordinates should have the field's width, but some writers drop or add a leading zero. */
function pointOf(jwk: Members, curve: Curve): Bytes {
  const width = curve.lengths.sharedSecret;
  const point = new Uint8Array(1 + 2 * width).fill(4, 0, 1);
  for (const [i, name] of ['x', 'y'].entries()) {
    const coordinate = member(jwk, name);
    if (coordinate.subarray(0, -width).some((byte) => byte !== 0)) {
      throw malformed(`the JWK's "${name}" is too long for ${curve.name}`);
    }
    const digits = coordinate.subarray(-width);
    point.set(digits, 1 + (i + 1) * width - digits.length);
  }
  return point;
}
