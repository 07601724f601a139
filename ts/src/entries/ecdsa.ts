// `binary-curves/ecdsa`: signatures.
export { type SignOptions, sign, type VerifyOptions, verify } from '../protocols/ecdsa/ecdsa.ts';
