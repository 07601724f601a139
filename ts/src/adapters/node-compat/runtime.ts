// The runtime's own node:crypto, which gets the curves and key types that are not ours.
import { nodeBuiltin } from '../../host/builtins.ts';

/** What we use of Node's KeyObject. */
export interface KeyObjectLike {
  readonly type: string;
  readonly asymmetricKeyType?: string | undefined;
  readonly asymmetricKeyDetails?: { readonly namedCurve?: string | undefined } | undefined;
  export(options: { type: 'pkcs8' | 'spki'; format: 'der' }): Uint8Array;
}

/** A call that is passed on as it came, and whose result is passed back. */
type Forwarded = <Result>(...args: unknown[]) => Result;

export interface RuntimeSigner {
  update(data: Uint8Array): unknown;
  sign: Forwarded;
  verify: Forwarded;
}

export interface Cipher {
  update(data: Uint8Array): Uint8Array;
  final(): Uint8Array;
}

export interface RuntimeCrypto {
  createCipheriv(name: string, key: Uint8Array, iv: Uint8Array): Cipher;
  createDecipheriv(name: string, key: Uint8Array, iv: Uint8Array): Cipher;
  createECDH: Forwarded;
  createPrivateKey: Forwarded;
  createPublicKey: Forwarded;
  createSign(name: string): RuntimeSigner;
  createVerify(name: string): RuntimeSigner;
  diffieHellman: Forwarded;
  ECDH: { new (name: string): unknown; convertKey: Forwarded };
  generateKeyPair: Forwarded;
  generateKeyPairSync: Forwarded;
  getCurves(): string[];
  pbkdf2Sync(
    passphrase: Uint8Array,
    salt: Uint8Array,
    iterations: number,
    length: number,
    hash: string,
  ): Uint8Array;
  sign: Forwarded;
  verify: Forwarded;
}

export function runtimeCrypto(): RuntimeCrypto | undefined {
  return nodeBuiltin('node:crypto');
}

/** For a key that `openKey` has found to be foreign, as it does only where there is a node:crypto. */
export function foreignCrypto(): RuntimeCrypto {
  return runtimeCrypto() as RuntimeCrypto;
}
