// The options of `sign` and `verify`.
import { readFlag, readOptions } from '../../base/arguments.ts';
import { type HashName, readHash, type StandardHash } from '../../host/hashes.ts';
import type { Format } from './signatures.ts';

/** The options of both `verify` and `sign`. */
export interface VerifyOptions {
  /** Hashes the message and, in `sign`, derives the nonce. Default 'SHA-256'. */
  hash?: HashName | undefined;
  /**
   * 'compact', the default, is r ‖ s, as is 'ieee-p1363'. 'field' has each as wide as the field.
   * 'der' is OpenSSL's and `node:crypto`'s default.
   */
  format?: 'compact' | 'ieee-p1363' | 'field' | 'der' | undefined;
  /** `node:crypto`'s name for `format`, which counts when that is absent. */
  dsaEncoding?: 'ieee-p1363' | 'der' | undefined;
  /** False when `message` is already the digest. Default true. */
  prehash?: boolean | undefined;
  /** Of s and n - s, `sign` gives the lower and `verify` refuses the higher. Default false. */
  lowS?: boolean | undefined;
}

export interface SignOptions extends VerifyOptions {
  /** Mixed into the nonce (RFC 6979, section 3.6): these bytes, or fresh random ones for `true`. */
  extraEntropy?: boolean | Uint8Array | undefined;
  /**
   * Leaves the curve's name out of the nonce, for the RFC's own bytes on a sect curve. One key that
   * signs like this on two curves is given away.
   */
  nonce?: 'rfc6979' | undefined;
}

export interface LenientOptions extends Omit<SignOptions, 'format'> {
  /** 'any' takes DER, compact or field. */
  format?: VerifyOptions['format'] | 'any';
}

export interface Settings extends Pick<SignOptions, 'extraEntropy' | 'nonce'> {
  hash: StandardHash;
  isHashNamed: boolean;
  format: Format;
  prehash: boolean;
  lowS: boolean;
}

/** `verify` takes them all too, so that one object serves both calls. */
const KEYS = ['hash', 'format', 'dsaEncoding', 'prehash', 'lowS', 'extraEntropy', 'nonce'] as const;
const DSA_ENCODINGS = ['der', 'ieee-p1363'] as const;
export const SIGN_FORMATS = ['compact', 'der', 'field', 'ieee-p1363'] as const;
export const VERIFY_FORMATS = ['compact', 'der', 'field', 'ieee-p1363', 'any'] as const;

function readChoice<Choice extends string>(
  value: unknown,
  name: string,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new TypeError(`options.${name} must be one of '${choices.join("', '")}'`);
}

export function readSettings(
  options: LenientOptions | undefined,
  formats: readonly (Format | 'ieee-p1363')[],
): Settings {
  const given = readOptions(options, KEYS);
  const { hash, format, dsaEncoding = 'ieee-p1363', nonce } = given;
  const chosen =
    format === undefined
      ? readChoice(dsaEncoding, 'dsaEncoding', DSA_ENCODINGS)
      : readChoice(format, 'format', formats);
  return {
    hash: readHash(hash),
    isHashNamed: hash !== undefined,
    format: chosen === 'ieee-p1363' ? 'compact' : chosen,
    prehash: readFlag(given.prehash, 'options.prehash', true),
    lowS: readFlag(given.lowS, 'options.lowS', false),
    extraEntropy: given.extraEntropy,
    nonce: nonce === undefined ? undefined : readChoice(nonce, 'nonce', ['rfc6979']),
  };
}
