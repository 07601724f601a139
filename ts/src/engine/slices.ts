// Running many blocks on this thread, and letting the event loop turn in between.

import { isWorkerd, nextTask } from '../host/event-loop.ts';
import type { Blocks, Unit } from './backend.ts';
import { Turns } from './turns.ts';

const SLICE_MILLISECONDS = 8;
/** Ends a slice where the clock stands still while code runs, as in workerd. */
const SLICE_EXCHANGES = 512;

const thread = /* @__PURE__ */ new Turns(1);
let sliceEnd = 0;
let exchangesLeft = 0;

/** As `runOnPool`, for a unit that has none. The caller clears the block after a failure. */
export async function runInSlices(blocks: Blocks, unit: Unit): Promise<void> {
  // workerd drops a request's timers when it ends, which would strand all that queue behind it.
  const turns = isWorkerd() ? new Turns(1) : thread;
  for (let index = 0; index < blocks.count; index++) {
    await turns.take();
    try {
      if (exchangesLeft <= 0 || Date.now() >= sliceEnd) {
        await nextTask();
        sliceEnd = Date.now() + SLICE_MILLISECONDS;
        exchangesLeft = SLICE_EXCHANGES;
      }
      if (blocks.signal?.aborted) return;
      unit.reserveBatchStack?.();
      exchangesLeft -= blocks.load(index, unit.block);
      unit.run();
      blocks.finish(index, unit.block);
    } finally {
      turns.release();
    }
  }
}
