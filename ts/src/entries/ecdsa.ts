// `binary-curves/ecdsa`: signatures.
export { sign, verify } from '../protocols/ecdsa/ecdsa.ts';
export type { SignOptions, VerifyOptions } from '../protocols/ecdsa/options.ts';
