import type { BACKENDS } from '../generated/backends.ts';
import type { CurveError } from './errors.ts';

export type { CurveInfo } from '../generated/info.ts';

/** A fresh array whose buffer holds nothing else. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** `CryptoKey`, whether the DOM's types or Node's declare it. */
export type DerivedKey = typeof globalThis extends {
  crypto: { subtle: { deriveKey(...args: never[]): Promise<infer Key> } };
}
  ? Key
  : unknown;

export interface DeriveBytesOptions {
  /** HKDF's context, which says what the key is for. A string is UTF-8. */
  info: string | Uint8Array;
  salt?: Uint8Array;
  /** From 1 to 8,160 bytes. The default is 32. */
  length?: number;
  /** As in `getSharedSecret`. The default is false. */
  cofactor?: boolean;
}

export interface DeriveOptions extends Omit<DeriveBytesOptions, 'length'> {
  /** WebCrypto's `AesKeyGenParams` or `HmacImportParams`. The default is AES-GCM, 256 bits. */
  algorithm?:
    | { name: string; length: number }
    | { name: string; hash: string | { name: string }; length?: number };
  /** The default is false. */
  extractable?: boolean;
  /** HKDF's hash. The default is 'SHA-256'. */
  hash?: `${'SHA-' | 'SHA' | 'sha'}${256 | 384 | 512}`;
  /** The default is to encrypt and decrypt, to sign and verify, or with AES-KW to wrap and unwrap. */
  usages?: readonly ('encrypt' | 'decrypt' | 'sign' | 'verify' | 'wrapKey' | 'unwrapKey')[];
}

export interface KeyPair {
  secretKey: Bytes;
  publicKey: Bytes;
}

/** Our secret key and a peer's public key. */
export type Pairs = readonly { secretKey: Uint8Array; publicKey: Uint8Array }[];

/** `AbortSignal`, whether the DOM's types or Node's declare it. */
export type Signal = typeof globalThis extends { AbortSignal: { prototype: infer S } } ? S : never;

/** One elliptic curve. Its methods work when destructured. */
export interface Curve {
  /** 'gls254', or a SECG name such as 'sect283k1'. */
  readonly name: string;

  /** Sizes in bytes. `publicKey` is the compressed form. */
  readonly lengths: {
    readonly secretKey: number;
    readonly publicKey: number;
    readonly publicKeyUncompressed: number;
    readonly sharedSecret: number;
    readonly seed: number;
  };

  /** A secret key as from `utils.randomSecretKey`, and its compressed public key. */
  keygen(seed?: Uint8Array): KeyPair;

  /** The public key of a secret key, compressed unless `isCompressed` is false. */
  getPublicKey(secretKey: Uint8Array, isCompressed?: boolean): Bytes;

  /** Many public keys, faster than one by one. An invalid secret key gets its error. */
  getPublicKeys(secretKeys: readonly Uint8Array[], isCompressed?: boolean): (Bytes | CurveError)[];

  /**
   * The x coordinate of d·Q at the field's full width, as in `node:crypto`; `@noble/curves` returns
   * a point instead. With `cofactor` it is that of h·d·Q, as in NIST SP 800-56A. The public key is
   * checked for range, curve and subgroup. The result is not uniform: use `deriveBytes` for a key.
   */
  getSharedSecret(
    secretKey: Uint8Array,
    publicKey: Uint8Array,
    options?: { cofactor?: boolean },
  ): Bytes;

  /** Many exchanges, faster than one by one. A pair with an invalid key gets its error. */
  getSharedSecrets(pairs: Pairs, options?: { cofactor?: boolean }): (Bytes | CurveError)[];

  /**
   * `getSharedSecrets` without holding up the event loop: on the thread pool with the addon, and in
   * slices elsewhere. The keys are copied before it returns.
   */
  getSharedSecretsAsync(
    pairs: Pairs,
    options?: { cofactor?: boolean; signal?: Signal },
  ): Promise<(Bytes | CurveError)[]>;

  /** Bytes for use as keys: HKDF-SHA-256 of the shared secret. */
  deriveBytes(secretKey: Uint8Array, publicKey: Uint8Array, options: DeriveBytesOptions): Bytes;

  /** A WebCrypto key: HKDF of the shared secret. */
  deriveKey(
    secretKey: Uint8Array,
    publicKey: Uint8Array,
    options: DeriveOptions,
  ): Promise<DerivedKey>;

  readonly utils: {
    /** A uniform integer in [1, n-1], or (seed mod (n - 1)) + 1 for `lengths.seed` bytes. */
    randomSecretKey(seed?: Uint8Array): Bytes;
    /** Whether `key` has the right length and lies in [1, n-1]. */
    isValidSecretKey(key: Uint8Array): boolean;
    /** Whether `key` encodes a point of order n. */
    isValidPublicKey(key: Uint8Array): boolean;
    /** Checks a public key and encodes it again. */
    convertPublicKey(key: Uint8Array, isCompressed: boolean): Bytes;
  };

  /** The backend in use, such as 'native-pclmul' or 'wasm-simd'. */
  backend(): string;

  /** The backends that can run here, fastest first. */
  backends(): string[];

  /** This curve on 'native', 'wasm' or a backend's exact name. It throws rather than fall back. */
  withBackend(name: 'native' | 'wasm' | (typeof BACKENDS)[number] | (string & {})): Curve;

  /** Optional: compiles ahead of first use, without blocking. */
  init(): Promise<void>;
}
