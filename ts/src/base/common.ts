// What every entry that exports a curve exports with it.
export { CurveError, type CurveErrorCode } from './errors.ts';
export type { Bytes, Curve, DeriveOptions, KeyPair } from './types.ts';
