// `binary-curves/node-compat`: node:crypto's interface to the sect curves, in every runtime.
export { getCurves } from '../adapters/node-compat/curve-names.ts';
export { createECDH, ECDH } from '../adapters/node-compat/ecdh.ts';
export {
  createPrivateKey,
  createPublicKey,
  diffieHellman,
} from '../adapters/node-compat/key-functions.ts';
export type { KeyObject } from '../adapters/node-compat/key-objects.ts';
export { generateKeyPair, generateKeyPairSync } from '../adapters/node-compat/key-pairs.ts';
export { default } from '../adapters/node-compat/module.ts';
export { createECDHFor } from '../adapters/node-compat/party.ts';
export { sign, verify } from '../adapters/node-compat/signatures.ts';
export {
  createSign,
  createVerify,
  type Sign,
  type Verify,
} from '../adapters/node-compat/streams.ts';
