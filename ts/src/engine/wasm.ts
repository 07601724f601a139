// Loads WebAssembly modules, synchronously and on first use.

import type { Cause } from '../base/errors.ts';
import { reserveStackForPatterns, rethrowStackOverflow } from '../base/stack.ts';
import type { CurveInfo } from '../base/types.ts';
import { BLOCK_BYTES, WASM_STACK_BYTES } from '../generated/abi.ts';
import type { Backend, Loader, Unit } from './backend.ts';
import { BlockBackend } from './block.ts';
import { decodeInline, instantiateInline } from './inline.ts';

/** Inline text, perhaps got only when needed, or a module where the runtime cannot compile bytes. */
export type WasmSource = string | (() => string) | WebAssembly.Module;

function read(source: WasmSource): string | WebAssembly.Module {
  return typeof source === 'function' ? source() : source;
}

/** See native/binding/wasm.h and wasm/engine_check.h. */
interface Exports {
  memory?: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  swizzle_works?(outside: number, inside: number): number;
  block(): number;
  run(): number;
}

/** (module (func (local v128))) */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11,
];

const USE_PORTABLE = "import the curve from 'binary-curves/portable'";

function explain(error: unknown, name: string): Cause {
  rethrowStackOverflow(error);
  reserveStackForPatterns();
  let cause = `The WebAssembly module did not load (${error})`;
  if (typeof WebAssembly === 'undefined') {
    cause = 'WebAssembly is missing or turned off in this engine';
  } else if (/main thread/.test(cause)) {
    // Before the next test, since this message says "disallowed" too.
    cause += '. Call `await curve.init()` first';
  } else if (/\bCSP\b|Content.Security|unsafe-eval|disallowed/i.test(cause)) {
    cause += ". A Content-Security-Policy needs 'wasm-unsafe-eval' in script-src";
  } else if (/out of memory|allocate/i.test(cause)) {
    cause += '. Each wasm memory reserves gigabytes of addresses: use fewer curves and workers';
    cause += ' at once, or raise `ulimit -v`';
  } else if (name === 'wasm-simd' && !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    cause = `This engine has no WebAssembly SIMD: ${USE_PORTABLE}`;
  }
  return cause;
}

function unitOf(instance: WebAssembly.Instance, blockBytes: number): Unit {
  const exports = instance.exports as unknown as Exports;
  const { memory, __stack_pointer: stackPointer, run } = exports;
  if (!memory) throw new Error('it was left out of this build');
  if (exports.swizzle_works?.(16, 1) === 0) {
    throw new Error(`this engine miscompiles SIMD on this CPU: ${USE_PORTABLE}`);
  }
  const stackTop: number = stackPointer.value;
  const stack = new Uint8Array(memory.buffer, stackTop - WASM_STACK_BYTES, WASM_STACK_BYTES);
  return {
    block: new Uint8Array(memory.buffer, exports.block(), blockBytes),
    run() {
      try {
        return run();
      } catch (error) {
        // When the engine runs out of stack in mid-call, the module neither unwinds nor wipes its own.
        stackPointer.value = stackTop;
        stack.fill(0);
        throw error;
      }
    },
  };
}

/** `name` is the backend's. */
export function openWasm(name: string, source: WasmSource, blockBytes: number): Unit | Cause {
  try {
    const text = read(source);
    const module = typeof text === 'string' ? new WebAssembly.Module(decodeInline(text)) : text;
    return unitOf(new WebAssembly.Instance(module), blockBytes);
  } catch (error) {
    return explain(error, name);
  }
}

export function wasmLoader(name: string, info: CurveInfo, source: WasmSource): Loader {
  let backend: Backend | undefined;
  let preparing: Promise<void> | undefined;
  return {
    name,
    load() {
      if (backend) return backend;
      const unit = openWasm(name, source, BLOCK_BYTES);
      if (typeof unit === 'string') return unit;
      backend = new BlockBackend(name, info, unit);
      return backend;
    },
    async prepare() {
      const text = backend ? undefined : read(source);
      if (typeof text !== 'string') return;
      preparing ??= instantiateInline(text)
        .then((instance) => {
          backend ??= new BlockBackend(name, info, unitOf(instance, BLOCK_BYTES));
        })
        .finally(() => {
          preparing = undefined;
        });
      await preparing;
    },
  };
}
