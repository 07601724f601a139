// The entry's default export.
import { getCurves } from './curve-names.ts';
import { createECDH, ECDH } from './ecdh.ts';
import { createPrivateKey, createPublicKey, diffieHellman } from './key-functions.ts';
import { generateKeyPair, generateKeyPairSync } from './key-pairs.ts';
import { createECDHFor } from './party.ts';
import { sign, verify } from './signatures.ts';
import { createSign, createVerify } from './streams.ts';

/** For code that says `import crypto from 'node:crypto'`. */
export default {
  createECDH,
  createECDHFor,
  createPrivateKey,
  createPublicKey,
  createSign,
  createVerify,
  diffieHellman,
  ECDH,
  generateKeyPair,
  generateKeyPairSync,
  getCurves,
  sign,
  verify,
};
