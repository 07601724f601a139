// `binary-curves/mqv`: ECMQV, the X9.63 key derivation, and ECQV implicit certificates.
export { mqv } from '../protocols/mqv/agreement.ts';
export { ecqvIssue, ecqvPublicKey, ecqvSecretKey } from '../protocols/mqv/ecqv.ts';
export { x963Kdf } from '../protocols/mqv/kdf.ts';
