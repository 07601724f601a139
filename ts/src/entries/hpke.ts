// `binary-curves/hpke`: encryption to a public key.
export { ageIdentity, ageRecipient } from '../protocols/hpke/age.ts';
export { kem } from '../protocols/hpke/kem.ts';
export { open, seal } from '../protocols/hpke/seal.ts';
