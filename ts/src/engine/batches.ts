// Batches, a block's worth at a time. As in block.ts, whatever is thrown clears the block.

import type { CurveError } from '../base/errors.ts';
import { wipe } from '../base/secrets.ts';
import type { CurveInfo } from '../base/types.ts';
import * as abi from '../generated/abi.ts';
import type { Batch, BatchResults, Blocks, Unit } from './backend.ts';
import { runInSlices } from './slices.ts';
import { type ExchangeSpans, putRequest } from './spans.ts';
import { refusalsOf, SECRET_LENGTH, type Status } from './status.ts';

/** The exchanges of a full block. */
const GROUP_BYTES = abi.MAX_BATCH * abi.EXCHANGE_BYTES;

/** One batch on its way through a unit, in groups that each fill a block. */
export class BatchRun {
  declare private readonly unit: Unit;
  declare private readonly exchange: (index: number) => ExchangeSpans;
  declare private readonly refuse: (status: Status, point?: Uint8Array) => CurveError;
  declare private readonly results: BatchResults;
  declare private readonly groups: number;
  declare private readonly operation: number;
  declare private readonly flag: boolean;

  constructor(info: CurveInfo, unit: Unit, exchange: BatchRun['exchange'], batch: Batch) {
    this.unit = unit;
    this.exchange = exchange;
    this.refuse = refusalsOf(info);
    this.results = new Array(batch.secretKeys.length);
    this.groups = Math.ceil(this.results.length / abi.MAX_BATCH);
    this.operation = batch.publicKeys ? abi.OP_SHARED_SECRETS : abi.OP_PUBLIC_KEYS;
    this.flag = batch.flag;
  }

  now(batch: Batch): BatchResults {
    const { unit } = this;
    unit.reserveBatchStack?.();
    try {
      for (let group = 0; group < this.groups; group++) {
        this.fill(batch, group);
        putRequest(unit.block, this.operation, +this.flag, this.sizeOf(group));
        unit.run();
        this.take(group, batch.publicKeys);
      }
    } catch (error) {
      unit.block.fill(0);
      throw error;
    }
    return this.results;
  }

  /** The exchanges wait as a copy, since other calls use the block meanwhile. */
  async later(batch: Batch, signal?: AbortSignal): Promise<BatchResults> {
    const { unit, results } = this;
    const { block } = unit;
    const waiting = new Uint8Array(results.length * abi.EXCHANGE_BYTES);
    const waitingOf = (group: number) =>
      waiting.subarray(group * GROUP_BYTES, (group + 1) * GROUP_BYTES);
    try {
      unit.pool?.wipeWhenFreed?.(waiting);
      for (let group = 0; group < this.groups; group++) {
        this.fill(batch, group);
        const place = waitingOf(group);
        place.set(block.subarray(abi.BLOCK_EXCHANGES, abi.BLOCK_EXCHANGES + place.length));
        block.fill(0);
      }
      const blocks: Blocks = {
        count: this.groups,
        signal,
        load: (group, into) => {
          into.set(waitingOf(group), abi.BLOCK_EXCHANGES);
          putRequest(into, this.operation, +this.flag, this.sizeOf(group));
          return this.sizeOf(group);
        },
        finish: (group, from) => {
          block.set(from);
          this.take(group);
        },
      };
      await (unit.pool?.run(blocks) ?? runInSlices(blocks, unit));
      signal?.throwIfAborted();
      return results;
    } catch (error) {
      block.fill(0);
      for (const result of results) if (!(result instanceof Error)) wipe(result);
      throw error;
    } finally {
      waiting.fill(0);
    }
  }

  private sizeOf(group: number): number {
    return Math.min(abi.MAX_BATCH, this.results.length - group * abi.MAX_BATCH);
  }

  /** A secret key of the wrong length gets its result here, and leaves zeros for the core. */
  private fill({ secretKeys, publicKeys }: Batch, group: number): void {
    for (let lane = 0, i = group * abi.MAX_BATCH; lane < this.sizeOf(group); lane++, i++) {
      const exchange = this.exchange(lane);
      if (publicKeys) exchange.putPublicKey(publicKeys[i] as Uint8Array);
      const fits = exchange.secretKey.putExactly(secretKeys[i] as Uint8Array);
      if (!fits) this.results[i] = this.refuse(SECRET_LENGTH);
    }
  }

  private take(group: number, points?: readonly Uint8Array[]): void {
    for (let lane = 0, i = group * abi.MAX_BATCH; lane < this.sizeOf(group); lane++, i++) {
      const { bytes, sharedSecret, compressed, uncompressed } = this.exchange(lane);
      const status = bytes[abi.EXCHANGE_STATUS] as Status;
      const point = this.flag ? compressed : uncompressed;
      const result = this.operation === abi.OP_SHARED_SECRETS ? sharedSecret : point;
      this.results[i] ??= status === abi.OK ? result.take() : this.refuse(status, points?.[i]);
    }
  }
}
