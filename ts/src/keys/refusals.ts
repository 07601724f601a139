// The errors that more than one layer of the key-file reader raises.
import { CurveError } from '../base/errors.ts';
import type { Curve } from '../base/types.ts';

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

/** `advice` goes on from the words "is encrypted". */
export function encrypted(advice: string): CurveError {
  return new CurveError('INVALID_KEY_FILE', `The key file is encrypted${advice}`, 'encrypted');
}

export function tooLarge(problem: string): CurveError {
  return new CurveError('INVALID_KEY_FILE', `The key file ${problem}.`, 'too-large');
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
