// Opens the addon's units, and tests each before it is trusted.

import type { Cause } from '../base/errors.ts';
import { stackCheck } from '../base/stack.ts';
import type { CurveInfo } from '../base/types.ts';
import { BLOCK_BYTES } from '../generated/abi.ts';
import { BACKENDS } from '../generated/backends.ts';
import type { Backend, Loader, Unit } from './backend.ts';
import { BlockBackend } from './block.ts';
import { type Queue, runOnPool } from './pool.ts';
import { failedTest, passesBatchTest, passesTest } from './self-test.ts';

/** See native/addon/addon.c. The papers' methods have only the function. */
interface Run {
  (block: ArrayBuffer): number;
  stackWords?: number;
  batchStackWords?: number;
  queue?: Queue;
  wipeWhenFreed?(bytes: Uint8Array): void;
}

export interface Addon {
  open(curve: string, backend: string): Run | undefined;
}

/** An engine leaves a native function at least 16 KiB of stack: V8 assumes 40 for its own. */
const FREE_STACK_WORDS = 2048;

/** A native function that outgrows the stack kills the process, so the engine must find room first. */
function roomFor(words = 0): (() => void) | undefined {
  return words > FREE_STACK_WORDS ? stackCheck(words - FREE_STACK_WORDS) : undefined;
}

export function openNative(
  addon: Addon,
  curve: string,
  name: string,
  blockBytes: number,
): Unit | Cause {
  const run = addon.open(curve, name);
  if (!run) {
    return 'This CPU lacks the instructions, or the addon was built without that backend: choose one that backends() or methods() lists';
  }
  const { queue, wipeWhenFreed } = run;
  const buffer = new ArrayBuffer(blockBytes);
  const reserveStack = roomFor(run.stackWords);
  return {
    block: new Uint8Array(buffer),
    run() {
      reserveStack?.();
      return run(buffer);
    },
    reserveBatchStack: roomFor(run.batchStackWords),
    pool: queue && { run: (blocks) => runOnPool(queue, blocks), wipeWhenFreed },
  };
}

type AddonLoader = () => Addon | Cause;

function openTested(addon: Addon, name: string, info: CurveInfo): Backend | Cause {
  const unit = openNative(addon, info.name, name, BLOCK_BYTES);
  if (typeof unit === 'string') return unit;
  const backend = new BlockBackend(name, info, unit);
  backend.isSound = passesTest(backend, info);
  return backend;
}

/** What keeps the addon from loading may pass, so only its own answers are remembered. */
function nativeLoader(name: string, info: CurveInfo, loadAddon: AddonLoader): Loader {
  let outcome: Backend | Cause | undefined;
  let isBatchTested = false;
  return {
    name,
    load(forBatches) {
      const addon = loadAddon();
      if (typeof addon === 'string') return addon;
      outcome ??= openTested(addon, name, info);
      if (typeof outcome === 'string') return outcome;
      if (forBatches && !isBatchTested) {
        outcome.isSound &&= passesBatchTest(outcome, info);
        isBatchTested = true;
      }
      return outcome.isSound ? outcome : failedTest(name);
    },
  };
}

/** The loaders of a curve's main entry, fastest first. */
export function nativeLoaders(info: CurveInfo, wasm: Loader, loadAddon: AddonLoader): Loader[] {
  return BACKENDS.filter((name) => name === wasm.name || name.startsWith('native')).map((name) =>
    name === wasm.name ? wasm : nativeLoader(name, info, loadAddon),
  );
}
