// Exactly one structure of a stated type, for interfaces whose caller names the format.
import { byteLength } from '../base/arguments.ts';
import { pinnedCopy } from '../base/secrets.ts';
import type { Curve } from '../base/types.ts';
import { parseWhole } from './asn1.ts';
import { type ImportedKey, releaseKey } from './key.ts';
import { checkFileSize } from './refusals.ts';
import { readPkcs8, readSpki } from './structures.ts';

export function readDer(
  curves: readonly Curve[],
  der: Uint8Array,
  type: 'spki' | 'pkcs8',
): ImportedKey {
  checkFileSize(byteLength(der));
  return releaseKey((hold) => {
    const element = parseWhole(hold(pinnedCopy(der)), 'its DER');
    return type === 'spki' ? readSpki(curves, element) : readPkcs8(curves, element, hold);
  });
}
