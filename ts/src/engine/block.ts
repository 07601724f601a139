// The JavaScript side of the I/O block (native/binding/block.h), for the addon and wasm alike.
//
// A call fills the block, runs it and takes the result. The stack can run out at any step, so
// whatever is thrown in between clears the block.

import type { Bytes, CurveInfo } from '../base/types.ts';
import * as abi from '../generated/abi.ts';
import type { Backend, Batch, Unit } from './backend.ts';
import { runInSlices } from './slices.ts';
import { Exchange, Span } from './spans.ts';
import { SECRET_LENGTH, type Status } from './status.ts';

type Outcome = Bytes | Status;

export class BlockBackend implements Backend {
  isSound = true;
  declare readonly name: string;
  declare private readonly info: CurveInfo;
  declare private readonly unit: Unit;
  declare private readonly block: Uint8Array;
  /** All but the first are made when needed. */
  declare private readonly exchanges: [Exchange, ...Exchange[]];
  declare private readonly spans: Record<
    | 'secret'
    | 'scalar'
    | 'compressed'
    | 'uncompressed'
    | 'signed'
    | 'signature'
    | 'digest'
    | 'nonce'
    | 'integer',
    Span
  >;

  constructor(name: string, info: CurveInfo, unit: Unit) {
    const { fieldBytes, scalarBytes } = info;
    const { block } = unit;
    this.name = name;
    this.info = info;
    this.unit = unit;
    this.block = block;
    this.exchanges = [new Exchange(info, block, 0)];
    this.spans = {
      secret: new Span(block, abi.BLOCK_RESULT, fieldBytes),
      scalar: new Span(block, abi.BLOCK_RESULT, scalarBytes),
      compressed: new Span(block, abi.BLOCK_RESULT, 1 + fieldBytes),
      uncompressed: new Span(block, abi.BLOCK_RESULT, 1 + 2 * fieldBytes),
      signed: new Span(block, abi.BLOCK_RESULT, 2 * scalarBytes),
      signature: new Span(block, abi.BLOCK_SIGNATURE, 2 * scalarBytes),
      digest: new Span(block, abi.BLOCK_DIGEST, scalarBytes),
      nonce: new Span(block, abi.BLOCK_NONCE, scalarBytes),
      integer: new Span(block, abi.BLOCK_INTEGER, abi.MAX_WIDE_BYTES),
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
    return this.call(abi.OP_REDUCE_SCALAR, +asKey, this.spans.scalar, undefined, undefined, () => {
      const length = this.spans.integer.put(integer);
      this.putCount(length);
      return length >= 0;
    });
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

  batch(batch: Batch): Outcome[] {
    const results = new Array<Outcome>(batch.secretKeys.length);
    this.unit.reserveBatchStack?.();
    try {
      for (let start = 0; start < results.length; start += abi.MAX_BATCH) {
        this.fill(batch, start, results);
        this.unit.run();
        this.take(batch, start, results);
      }
    } catch (error) {
      this.block.fill(0);
      throw error;
    }
    return results;
  }

  /** Each filled block waits as a copy, since other calls use the block meanwhile. */
  async batchAsync(batch: Batch, signal?: AbortSignal): Promise<Outcome[]> {
    const { block, unit } = this;
    const results = new Array<Outcome>(batch.secretKeys.length);
    const count = Math.ceil(results.length / abi.MAX_BATCH);
    const copies = new Uint8Array(count * abi.BLOCK_BYTES);
    try {
      for (let i = 0; i < count; i++) {
        this.fill(batch, i * abi.MAX_BATCH, results);
        copies.set(block, i * abi.BLOCK_BYTES);
        block.fill(0);
      }
      await (unit.runOnPool?.(copies, signal) ?? runInSlices(unit, copies, signal));
      signal?.throwIfAborted();
      for (let i = 0; i < count; i++) {
        block.set(copies.subarray(i * abi.BLOCK_BYTES, (i + 1) * abi.BLOCK_BYTES));
        this.take(batch, i * abi.MAX_BATCH, results);
      }
      return results;
    } finally {
      block.fill(0);
      copies.fill(0);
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
  ): Outcome {
    const { block } = this;
    const first = this.exchanges[0];
    try {
      if (point) first.putPublicKey(point);
      if ((scalar && !first.secretKey.putExactly(scalar)) || (putRest && !putRest())) {
        block.fill(0);
        return SECRET_LENGTH;
      }
      block[abi.BLOCK_OPERATION] = operation;
      block[abi.BLOCK_ARGUMENT] = argument;
      const status = this.unit.run();
      return result && status === abi.OK ? result.take() : status;
    } catch (error) {
      block.fill(0);
      throw error;
    }
  }

  /** A secret key of the wrong length gets its result here, and leaves zeros for the core. */
  private fill({ secretKeys, publicKeys, flag }: Batch, start: number, results: Outcome[]): void {
    const count = Math.min(abi.MAX_BATCH, results.length - start);
    this.block[abi.BLOCK_OPERATION] = publicKeys ? abi.OP_SHARED_SECRETS : abi.OP_PUBLIC_KEYS;
    this.block[abi.BLOCK_ARGUMENT] = +flag;
    this.putCount(count);
    for (let i = start; i < start + count; i++) {
      const exchange = this.exchange(i - start);
      if (publicKeys) exchange.putPublicKey(publicKeys[i] as Uint8Array);
      if (!exchange.secretKey.putExactly(secretKeys[i] as Uint8Array)) results[i] = SECRET_LENGTH;
    }
  }

  private take({ publicKeys, flag }: Batch, start: number, results: Outcome[]): void {
    for (let i = start; i < results.length && i < start + abi.MAX_BATCH; i++) {
      const { bytes, sharedSecret, compressed, uncompressed } = this.exchange(i - start);
      const status = bytes[abi.EXCHANGE_STATUS] as Status;
      const result = publicKeys ? sharedSecret : flag ? compressed : uncompressed;
      results[i] ??= status === abi.OK ? result.take() : status;
    }
  }

  private putCount(count: number): void {
    this.block[abi.BLOCK_COUNT] = count;
    this.block[abi.BLOCK_COUNT + 1] = count >> 8;
  }

  private exchange(index: number): Exchange {
    this.exchanges[index] ??= new Exchange(this.info, this.block, index);
    return this.exchanges[index];
  }

  private point(compressed: boolean): Span {
    return compressed ? this.spans.compressed : this.spans.uncompressed;
  }
}
