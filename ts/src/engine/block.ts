// The JavaScript side of the I/O block (native/binding/block.h), for the addon and wasm alike.
//
// A call fills the block, runs it and takes the result. The stack can run out at any step, so
// whatever is thrown in between clears the block: by `fill`, since a call of `wipe` may find no room.

import { byteLength, plainView } from '../base/arguments.ts';
import { wipe } from '../base/secrets.ts';
import type { Bytes, CurveInfo } from '../base/types.ts';
import * as abi from '../generated/abi.ts';
import type { Backend, Batch, BatchResults, Unit } from './backend.ts';
import { BatchRun } from './batches.ts';
import { ExchangeSpans, putRequest, Span } from './spans.ts';
import { SECRET_LENGTH, type Status } from './status.ts';

type Outcome = Bytes | Status;

export class BlockBackend implements Backend {
  isSound = true;
  declare readonly name: string;
  declare private readonly info: CurveInfo;
  declare private readonly unit: Unit;
  declare private readonly block: Uint8Array;
  declare private readonly exchange: (index: number) => ExchangeSpans;
  declare private readonly spans: Record<
    | 'secret'
    | 'scalar'
    | 'compressed'
    | 'uncompressed'
    | 'signed'
    | 'signature'
    | 'digest'
    | 'nonce'
    | 'hash'
    | 'hashKey'
    | 'message',
    Span
  >;

  constructor(name: string, info: CurveInfo, unit: Unit) {
    const { fieldBytes, scalarBytes } = info;
    const { block } = unit;
    this.name = name;
    this.info = info;
    this.unit = unit;
    this.block = block;
    const exchanges: ExchangeSpans[] = [];
    this.exchange = (index) => (exchanges[index] ??= new ExchangeSpans(info, block, index));
    this.spans = {
      secret: new Span(block, abi.BLOCK_RESULT, fieldBytes),
      scalar: new Span(block, abi.BLOCK_RESULT, scalarBytes),
      compressed: new Span(block, abi.BLOCK_RESULT, 1 + fieldBytes),
      uncompressed: new Span(block, abi.BLOCK_RESULT, 1 + 2 * fieldBytes),
      signed: new Span(block, abi.BLOCK_RESULT, 2 * scalarBytes),
      signature: new Span(block, abi.BLOCK_SIGNATURE, 2 * scalarBytes),
      digest: new Span(block, abi.BLOCK_DIGEST, scalarBytes),
      nonce: new Span(block, abi.BLOCK_NONCE, scalarBytes),
      hash: new Span(block, abi.BLOCK_RESULT, abi.HASH_BYTES),
      hashKey: new Span(block, abi.BLOCK_HASH_KEY, abi.HASH_KEY_BYTES),
      message: new Span(block, abi.BLOCK_MESSAGE, abi.PIECE_BYTES),
    };
  }

  checkSecretKey(secretKey: Uint8Array): Status {
    return this.call(abi.OP_CHECK_SECRET_KEY, 0, undefined, secretKey) as Status;
  }

  checkPublicKey(key: Uint8Array): Status {
    const status = this.call(abi.OP_CONVERT_PUBLIC_KEY, 0, undefined, undefined, key) as Status;
    this.spans.uncompressed.clear();
    return status;
  }

  publicKey(secretKey: Uint8Array, compressed: boolean): Outcome {
    return this.call(abi.OP_PUBLIC_KEY, +compressed, this.point(compressed), secretKey);
  }

  convertPublicKey(key: Uint8Array, compressed: boolean): Outcome {
    const result = this.point(compressed);
    return this.call(abi.OP_CONVERT_PUBLIC_KEY, +compressed, result, undefined, key);
  }

  sharedSecret(secretKey: Uint8Array, publicKey: Uint8Array, cofactor: boolean): Outcome {
    return this.call(abi.OP_SHARED_SECRET, +cofactor, this.spans.secret, secretKey, publicKey);
  }

  multiplyPoint(scalar: Uint8Array, point: Uint8Array, compressed: boolean): Outcome {
    return this.call(abi.OP_MULTIPLY_POINT, +compressed, this.point(compressed), scalar, point);
  }

  addPoints(p: Uint8Array, q: Uint8Array, compressed: boolean): Outcome {
    this.exchange(1).putPublicKey(q);
    return this.call(abi.OP_ADD_POINTS, +compressed, this.point(compressed), undefined, p);
  }

  combineScalars(a: Uint8Array, b: Uint8Array, operation: number): Outcome {
    return this.call(abi.OP_COMBINE_SCALARS, operation, this.spans.scalar, a, undefined, () =>
      this.exchange(1).secretKey.putExactly(b),
    );
  }

  reduceScalar(integer: Uint8Array, asKey: boolean): Outcome {
    const { scalar, message } = this.spans;
    const length = byteLength(integer);
    const putRest = () => length <= abi.MAX_WIDE_BYTES && message.put(integer) === length;
    return this.call(abi.OP_REDUCE_SCALAR, +asKey, scalar, undefined, undefined, putRest, length);
  }

  sign(secretKey: Uint8Array, digest: Uint8Array, nonce: Uint8Array): Outcome {
    const { spans } = this;
    const putRest = () => spans.digest.putExactly(digest) && spans.nonce.putExactly(nonce);
    return this.call(abi.OP_SIGN, 0, spans.signed, secretKey, undefined, putRest);
  }

  verify(signature: Uint8Array, digest: Uint8Array, publicKey: Uint8Array): Status {
    const { spans } = this;
    const putRest = () => spans.signature.putExactly(signature) && spans.digest.putExactly(digest);
    return this.call(abi.OP_VERIFY, 0, undefined, undefined, publicKey, putRest) as Status;
  }

  sha256(...parts: Uint8Array[]): Bytes {
    return this.absorb(abi.OP_HASH, 0, this.spans.hash, parts);
  }

  hmac(key: Uint8Array, parts: readonly Uint8Array[]): Bytes {
    const short = byteLength(key) > abi.HASH_KEY_BYTES ? this.sha256(key) : key;
    try {
      return this.absorb(abi.OP_HASH, 1, this.spans.hash, parts, short);
    } finally {
      if (short !== key) wipe(short);
    }
  }

  deriveNonce(seed: readonly Uint8Array[], attempt: number): Bytes {
    return this.absorb(abi.OP_DERIVE_NONCE, attempt, this.spans.scalar, seed);
  }

  batch(batch: Batch): BatchResults {
    return new BatchRun(this.info, this.unit, this.exchange, batch).now(batch);
  }

  batchAsync(batch: Batch, signal?: AbortSignal): Promise<BatchResults> {
    return new BatchRun(this.info, this.unit, this.exchange, batch).later(batch, signal);
  }

  /** Passes the joined `parts` to the core, a piece at a time. */
  private absorb(
    operation: number,
    argument: number,
    result: Span,
    parts: readonly Uint8Array[],
    key?: Uint8Array,
  ): Bytes {
    const { view } = this.spans.message;
    try {
      let filled = 0;
      for (const part of parts) {
        for (let done = 0, length = byteLength(part); done < length; ) {
          const count = Math.min(length - done, abi.PIECE_BYTES - filled);
          view.set(count < length ? plainView(part).subarray(done, done + count) : part, filled);
          done += count;
          filled = (filled + count) % abi.PIECE_BYTES;
          if (filled === 0) this.runPiece(operation, argument, abi.PIECE_BYTES, key);
        }
      }
      this.runPiece(operation, argument, filled, key);
      return result.take();
    } catch (error) {
      this.block.fill(0);
      throw error;
    }
  }

  private runPiece(operation: number, argument: number, length: number, key?: Uint8Array): void {
    putRequest(this.block, operation, argument, length);
    // Only another thread that grows a shared buffer can make an input too long by now.
    if ((key && this.spans.hashKey.put(key) < 0) || this.unit.run() !== abi.OK) {
      throw new RangeError('An array changed its length during the call');
    }
  }

  /** `putRest` fills in any other input, and gives false if one has the wrong length. */
  private call(
    operation: number,
    argument: number,
    result: Span | undefined,
    scalar?: Uint8Array,
    point?: Uint8Array,
    putRest?: () => boolean,
    count = 0,
  ): Outcome {
    const { block } = this;
    const first = this.exchange(0);
    try {
      if (point) first.putPublicKey(point);
      if ((scalar && !first.secretKey.putExactly(scalar)) || (putRest && !putRest())) {
        block.fill(0);
        return SECRET_LENGTH;
      }
      putRequest(block, operation, argument, count);
      const status = this.unit.run();
      return result && status === abi.OK ? result.take() : status;
    } catch (error) {
      block.fill(0);
      throw error;
    }
  }

  private point(compressed: boolean): Span {
    return compressed ? this.spans.compressed : this.spans.uncompressed;
  }
}
