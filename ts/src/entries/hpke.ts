// `binary-curves/hpke`: encryption to a public key.
export { kem, open, seal } from '../protocols/hpke/hpke.ts';
