// The errors that more than one layer of the key-file reader raises.
import { CurveError } from '../base/errors.ts';
import type { Curve } from '../base/types.ts';

const MAX_FILE_BYTES = 1024 * 1024;

export function malformed(problem: string): CurveError {
  return new CurveError('INVALID_KEY_FILE', `Cannot read the key file: ${problem}.`, 'malformed');
}

export function mismatch(problem: string): CurveError {
  return new CurveError(
    'INVALID_KEY_FILE',
    `The key file contradicts itself: ${problem}. It is damaged or was edited; get a fresh copy.`,
    'mismatch',
  );
}

export function unrelated(): CurveError {
  return new CurveError(
    'INVALID_KEY_FILE',
    "The key file's private key matches none of its public keys and certificates. Pass only the block that you mean.",
    'mismatch',
  );
}

/** `advice` goes on from the words "is encrypted". */
export function encrypted(advice: string): CurveError {
  return new CurveError('INVALID_KEY_FILE', `The key file is encrypted${advice}`, 'encrypted');
}

export function tooLarge(problem: string): CurveError {
  return new CurveError('INVALID_KEY_FILE', `The key file ${problem}.`, 'too-large');
}

export function checkFileSize(size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  throw tooLarge(
    'is over 1 MiB. Check that it is the right file, or pass only the block of the key',
  );
}

export function unsupported(found: string): CurveError {
  return new CurveError(
    'UNSUPPORTED_CURVE',
    `The key file is for ${found}. Use a key on gls254, or on a binary curve from sect163k1 to sect571r1.`,
  );
}

export function notGiven(name: string, curves: readonly Curve[]): CurveError {
  const given = curves.map((curve) => curve.name).join(' or ');
  return new CurveError(
    'UNSUPPORTED_CURVE',
    `The key file is for ${name}, not ${given}. Pass that curve too, or use importKey.`,
  );
}
