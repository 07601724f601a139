// Moving bytes into and out of an I/O block.

import { byteLength } from '../base/arguments.ts';
import type { Bytes, CurveInfo } from '../base/types.ts';
import * as abi from '../generated/abi.ts';

/** A part of a block. Its views are made once, since they cost more than the copies. */
export class Span {
  declare readonly view: Uint8Array;
  declare private readonly words: DataView;
  declare private readonly length: number;

  constructor(block: Uint8Array, offset: number, length: number) {
    this.view = block.subarray(offset, offset + length);
    this.words = new DataView(block.buffer, block.byteOffset + offset, length);
    this.length = length;
  }

  /** Gives the length of `bytes`, or -1, with nothing copied, if they do not fit. */
  put(bytes: Uint8Array): number {
    const length = byteLength(bytes);
    // `set` throws on a detached array, which is merely empty everywhere else.
    return length === 0 || (length <= this.length && this.copy(bytes)) ? length : -1;
  }

  /** False, with nothing copied, unless `bytes` fill the span. */
  putExactly(bytes: Uint8Array): boolean {
    return byteLength(bytes) === this.length && this.copy(bytes);
  }

  /** Moves the bytes out, leaving zeros. */
  take(): Bytes {
    const bytes = new Uint8Array(this.view);
    this.clear();
    return bytes;
  }

  /** Quicker than `fill` or `set`. No span is shorter than a word. */
  clear(): void {
    const last = this.length - 8;
    for (let i = 0; i < last; i += 8) this.words.setFloat64(i, 0);
    this.words.setFloat64(last, 0);
  }

  private copy(bytes: Uint8Array): boolean {
    try {
      this.view.set(bytes);
      return true;
    } catch (error) {
      // Another thread has grown a shared buffer since it was measured, or the stack has run out.
      if (byteLength(bytes) > this.length) return false;
      throw error;
    }
  }
}

/** `count` is a batch's exchanges, or the bytes of the message. */
export function putRequest(
  block: Uint8Array,
  operation: number,
  argument: number,
  count: number,
): void {
  block[abi.BLOCK_OPERATION] = operation;
  block[abi.BLOCK_ARGUMENT] = argument;
  block[abi.BLOCK_COUNT] = count;
  block[abi.BLOCK_COUNT + 1] = count >> 8;
}

/** One BcExchange. */
export class ExchangeSpans {
  declare readonly bytes: Uint8Array;
  declare readonly secretKey: Span;
  declare readonly sharedSecret: Span;
  declare readonly compressed: Span;
  declare readonly uncompressed: Span;

  constructor({ scalarBytes, fieldBytes }: CurveInfo, block: Uint8Array, index: number) {
    const bytes = block.subarray(abi.BLOCK_EXCHANGES + index * abi.EXCHANGE_BYTES);
    this.bytes = bytes;
    this.secretKey = new Span(bytes, abi.EXCHANGE_SECRET_KEY, scalarBytes);
    this.sharedSecret = new Span(bytes, abi.EXCHANGE_SHARED_SECRET, fieldBytes);
    this.compressed = new Span(bytes, abi.EXCHANGE_PUBLIC_KEY, 1 + fieldBytes);
    this.uncompressed = new Span(bytes, abi.EXCHANGE_PUBLIC_KEY, 1 + 2 * fieldBytes);
  }

  /** A key that does not fit is passed as an empty one, which the core refuses for its length. */
  putPublicKey(key: Uint8Array): void {
    this.bytes[abi.EXCHANGE_PUBLIC_KEY_LENGTH] = Math.max(0, this.uncompressed.put(key));
  }
}
