import type { Cause, CurveError } from '../base/errors.ts';
import type { Bytes } from '../base/types.ts';
import type { Status } from './status.ts';

/** An open unit of the addon, or an instance of a module: the core's, or the papers' methods'. */
export interface Unit {
  readonly block: Uint8Array;
  /** Carries out the request in `block`, and clears the secrets that it was given. */
  run(): Status;
  /** Throws the engine's RangeError unless the thread's stack has room for a batch. */
  reserveBatchStack?(): void;
  /** The addon's way to run blocks on other threads. */
  readonly pool?: {
    run(blocks: Blocks): Promise<void>;
    /** Has `bytes` wiped even if this thread is ended, when no JavaScript runs again. */
    wipeWhenFreed?(bytes: Uint8Array): void;
  };
}

/** The blocks of an asynchronous batch, each written only when its turn has come. */
export interface Blocks {
  readonly count: number;
  /** Once it has aborted, no further block is begun. */
  readonly signal: AbortSignal | undefined;
  /** Gives the number of exchanges in the block. */
  load(index: number, into: Uint8Array): number;
  finish(index: number, from: Uint8Array): void;
}

export type BatchResults = (Bytes | CurveError)[];

/** Many requests of one kind. With `publicKeys` it asks for secrets, and without for public keys. */
export interface Batch {
  readonly secretKeys: readonly Uint8Array[];
  readonly publicKeys?: readonly Uint8Array[];
  /** `cofactor` for secrets, `compressed` for public keys. */
  readonly flag: boolean;
}

/** What a loader gives. */
export interface Opened {
  readonly name: string;
  /** False once it has failed a test, after which no curve may use it. */
  isSound: boolean;
}

/**
 * One curve on one build of the core; native/core/abi.h describes each operation. Arguments are real
 * Uint8Arrays, which the caller has checked. Keys, scalars and points may have any length and
 * content; a refusal is a status.
 */
export interface Backend extends Opened {
  checkSecretKey(secretKey: Uint8Array): Status;
  checkPublicKey(publicKey: Uint8Array): Status;
  publicKey(secretKey: Uint8Array, compressed: boolean): Bytes | Status;
  convertPublicKey(publicKey: Uint8Array, compressed: boolean): Bytes | Status;
  sharedSecret(secretKey: Uint8Array, publicKey: Uint8Array, cofactor: boolean): Bytes | Status;
  batch(batch: Batch): BatchResults;
  /** Copies the keys before it returns. */
  batchAsync(batch: Batch, signal?: AbortSignal): Promise<BatchResults>;
  multiplyPoint(scalar: Uint8Array, point: Uint8Array, compressed: boolean): Bytes | Status;
  addPoints(p: Uint8Array, q: Uint8Array, compressed: boolean): Bytes | Status;
  /** `operation` is a SCALAR_ constant of the ABI. One with a single operand takes it twice. */
  combineScalars(a: Uint8Array, b: Uint8Array, operation: number): Bytes | Status;
  /** SECRET_LENGTH for more than MAX_WIDE_BYTES. */
  reduceScalar(integer: Uint8Array, asKey: boolean): Bytes | Status;
  /** `digest` and `nonce` have the width of a secret key; the result is r then s. */
  sign(secretKey: Uint8Array, digest: Uint8Array, nonce: Uint8Array): Bytes | Status;
  verify(signature: Uint8Array, digest: Uint8Array, publicKey: Uint8Array): Status;
  /** These three take a message as its parts. The seed has at most MAX_SEED_BYTES. */
  sha256(...parts: Uint8Array[]): Bytes;
  hmac(key: Uint8Array, parts: readonly Uint8Array[]): Bytes;
  deriveNonce(seed: readonly Uint8Array[], attempt: number): Bytes;
}

/** A backend that may or may not run here. */
export interface Loader<Kind extends Opened = Backend> {
  readonly name: string;
  /**
   * Gives the same backend each time. A batch is separate machine code, which is tested only when
   * first asked for.
   */
  load(forBatches?: boolean): Kind | Cause;
  /** Does the slow part of `load` without blocking. */
  prepare?(): Promise<void>;
}
