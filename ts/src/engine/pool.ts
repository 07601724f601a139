// Running many blocks on libuv's thread pool.

import { wipe } from '../base/secrets.ts';
import { BLOCK_BYTES } from '../generated/abi.ts';
import type { Blocks } from './backend.ts';
import { Turns } from './turns.ts';

declare const process: { env: Record<string, string | undefined> };

/** Runs a copy of `blocks` on another thread. The copy is wiped as soon as `done` returns. */
export type Queue = (blocks: Uint8Array, done: (copy: ArrayBuffer) => void) => void;

/** A few milliseconds of work: the longest that the pool's other users must wait. */
const MAX_JOB_BLOCKS = 16;

/** What all batches share. `job` holds a job's blocks until the addon has copied them. */
let pool: { threads: number; turns: Turns; job: Uint8Array } | undefined;

function openPool(): NonNullable<typeof pool> {
  const threads = Math.max(1, Number.parseInt(process.env.UV_THREADPOOL_SIZE ?? '', 10) || 4);
  return { threads, turns: new Turns(threads), job: new Uint8Array(MAX_JOB_BLOCKS * BLOCK_BYTES) };
}

function forEachBlock(job: Uint8Array, use: (offset: number, block: Uint8Array) => unknown): void {
  for (let i = 0; i * BLOCK_BYTES < job.length; i++) {
    use(i, job.subarray(i * BLOCK_BYTES, (i + 1) * BLOCK_BYTES));
  }
}

/** Runs as many blocks as `job` has room for, from the `first` on. */
function runJob(queue: Queue, blocks: Blocks, first: number, job: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    const finish = (copy: ArrayBuffer): void => {
      try {
        forEachBlock(new Uint8Array(copy, 0, job.length), (i, block) =>
          blocks.finish(first + i, block),
        );
        resolve();
      } catch (error) {
        reject(error);
      }
    };
    try {
      forEachBlock(job, (i, block) => blocks.load(first + i, block));
      queue(job, finish);
    } finally {
      wipe(job);
    }
  });
}

/** No more jobs are queued at a time than the pool has threads, so file and DNS work gets a turn. */
export async function runOnPool(queue: Queue, blocks: Blocks): Promise<void> {
  pool ??= openPool();
  const { threads, turns, job } = pool;
  const jobs: Promise<void>[] = [];
  const failures: unknown[] = [];
  for (let next = 0; next < blocks.count; ) {
    await turns.take();
    if (blocks.signal?.aborted || failures.length > 0) {
      turns.release();
      break;
    }
    // Jobs shrink towards the end, so that the threads finish together.
    const share = Math.min(Math.ceil((blocks.count - next) / threads), MAX_JOB_BLOCKS);
    const running = runJob(queue, blocks, next, job.subarray(0, share * BLOCK_BYTES));
    jobs.push(running.catch((error) => void failures.push(error)).then(() => turns.release()));
    next += share;
  }
  // Even after a failure every job must end first, or its results would not be wiped.
  await Promise.all(jobs);
  if (failures.length > 0) throw failures[0];
}
