import type { Curve } from '../base/types.ts';
import { ALL_CURVES } from '../curve/generated/all.ts';
import { readCurves } from '../curve/internals.ts';
import { readJwk } from './jwk.ts';
import { type ImportedKey, releaseKey } from './key.ts';
import { readSshKey } from './ssh.ts';
import { keyOfBlocks, type Preference } from './unwrap/choice.ts';
import { unwrap } from './unwrap/content.ts';
import type { KeyData } from './unwrap/input.ts';

/**
 * Reads and checks a PKCS#8, SEC 1, SPKI, JWK or SSH key, or the key in a certificate, a request or
 * a PKCS#7 chain, from PEM or DER, also inside hex or base64. A private key wins over other blocks,
 * and must match one of them; otherwise the first public key or certificate is the result.
 * Certificates are not verified.
 */
export function importKey(data: KeyData): ImportedKey {
  return readKey(ALL_CURVES, data, 'private');
}

/** As `importKey`, but a bundle holds only the curves given, and a key on another is refused. */
export function importKeyFor(curveOrCurves: Curve | readonly Curve[], data: KeyData): ImportedKey {
  return readKey(readCurves(curveOrCurves), data, 'private');
}

export function readKey(
  curves: readonly Curve[],
  data: KeyData,
  preferred: Preference,
): ImportedKey {
  return releaseKey((hold) => {
    const content = unwrap(data, hold);
    if (content.form === 'jwk') return readJwk(curves, content.jwk, hold);
    if (content.form === 'ssh') return readSshKey(curves, content.type, content.blob);
    return keyOfBlocks(curves, content.blocks, preferred, hold);
  });
}
