// The conversions of Web IDL and the specification's "normalize an algorithm". Each reads the
// caller's object at once, so that changing it afterwards has no effect.
import { copyBytes, wrongType } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import type { Curve } from '../../base/types.ts';
import { findCurve } from '../../curve/lookup.ts';
import { isBufferSource, viewOf } from '../buffer-source.ts';

export type Dictionary = Record<string, unknown>;

/** In the order in which a key reports them. */
const USAGES: readonly KeyUsage[] = [
  'encrypt',
  'decrypt',
  'sign',
  'verify',
  'deriveKey',
  'deriveBits',
  'wrapKey',
  'unwrapKey',
];
const FORMATS: readonly KeyFormat[] = ['raw', 'spki', 'pkcs8', 'jwk'];
const HASHES = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'] as const;

export function refusal(
  name: 'DataError' | 'InvalidAccessError' | 'NotSupportedError' | 'OperationError' | 'SyntaxError',
  message: string,
): DOMException {
  return new DOMException(message, name);
}

/** In upper case. */
export function nameOf(algorithm: unknown): string | undefined {
  const name = Object(algorithm) === algorithm ? (algorithm as Dictionary).name : algorithm;
  return name === undefined ? undefined : String(name).toUpperCase();
}

export function required(algorithm: unknown, member: string): unknown {
  const value = (Object(algorithm) as Dictionary)[member];
  if (value === undefined) throw new TypeError(`The algorithm needs "${member}"`);
  return value;
}

/** The one of `curves` that has this name, in any of its spellings. */
export function curveAmong(curves: readonly Curve[], name: unknown): Curve | undefined {
  try {
    return findCurve(curves, String(name));
  } catch (error) {
    if (error instanceof CurveError) return undefined;
    throw error;
  }
}

export function readHash(algorithm: unknown): (typeof HASHES)[number] {
  const name = nameOf(required(algorithm, 'hash'));
  if (name === undefined) throw new TypeError('The hash needs "name"');
  const hash = HASHES.find((each) => each === name);
  if (hash) return hash;
  throw refusal('NotSupportedError', `The hash must be one of ${HASHES.join(', ')}`);
}

export function readFormat(format: unknown): KeyFormat {
  const known = FORMATS.find((each) => each === String(format));
  if (known) return known;
  throw new TypeError(`format must be one of ${FORMATS.join(', ')}`);
}

/** Sorted, and each once. */
export function readUsages(usages: unknown): KeyUsage[] {
  if (!(Object(usages) === usages && Symbol.iterator in (usages as object))) {
    throw wrongType('keyUsages', 'an array', usages);
  }
  const given = new Set(Array.from(usages as Iterable<unknown>, String));
  const known = USAGES.filter((usage) => given.has(usage));
  if (known.length === given.size) return known;
  throw new TypeError(`keyUsages may hold only ${USAGES.join(', ')}`);
}

/** Not copied: for use before the first await. */
export function readBytes(source: unknown, name: string): Uint8Array {
  if (isBufferSource(source)) return viewOf(source);
  throw wrongType(name, 'an ArrayBuffer, a typed array or a DataView', source);
}

/** For use after an await, when the caller may have moved its IV on. */
export function copyAlgorithm<T extends AlgorithmIdentifier>(algorithm: T): T {
  if (Object(algorithm) !== algorithm) return algorithm;
  const copy: Dictionary = {};
  for (const member of [
    'name',
    'iv',
    'additionalData',
    'tagLength',
    'counter',
    'length',
    'label',
  ]) {
    const value: unknown = Reflect.get(algorithm as object, member);
    if (value !== undefined)
      copy[member] = isBufferSource(value) ? copyBytes(viewOf(value)) : value;
  }
  return copy as T;
}
