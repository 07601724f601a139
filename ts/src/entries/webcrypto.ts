// `binary-curves/webcrypto`: the Web Cryptography API with ECDSA and ECDH on our curves.
export { createCrypto } from '../adapters/webcrypto/provider.ts';
