import { CurveError } from '../base/errors.ts';

/** Checked before any work, since WebCrypto's absence would otherwise look like bad input. */
export function subtleFor(name: string): SubtleCrypto {
  const subtle = globalThis.crypto?.subtle;
  if (subtle) return subtle;
  const message = `${name} needs crypto.subtle: serve the page over HTTPS or from localhost`;
  throw new CurveError('BACKEND_UNAVAILABLE', message);
}
