// The JavaScript side of c/kernel.h, for the addon and wasm alike. No Node imports.
import { check, cycle, type Workload } from '../case.ts';

const FIELD_BYTES = 80;
export const KERNEL_BLOCK_BYTES = 3 * FIELD_BYTES;

/** The C files that become kernels: Curve13318 with X25519, and each binary curve's operations. */
export const KERNELS = ['prime', 'gls254', 'sect283k1'] as const;
export type KernelName = (typeof KERNELS)[number];

export interface Kernel {
  readonly block: Uint8Array;
  run(operation: number, count: number): boolean;
}

/** Where cases run: one backend of the package, with the kernels built for the same. */
export interface Side {
  readonly kind: 'native' | 'wasm';
  readonly backend: string;
  kernel(name: KernelName): Promise<Kernel>;
}

export interface KernelCall {
  readonly operation: number;
  readonly scalar: Uint8Array;
  readonly point: Uint8Array;
}

export async function wasmKernel(bytes: Uint8Array): Promise<Kernel> {
  const { exports } = await WebAssembly.instantiate(await WebAssembly.compile(bytes.slice()));
  const { memory, block, run } = exports as {
    memory: WebAssembly.Memory;
    block(): number;
    run(operation: number, count: number): number;
  };
  return {
    block: new Uint8Array(memory.buffer, block(), KERNEL_BLOCK_BYTES),
    run: (operation, count) => run(operation, count) !== 0,
  };
}

/** The output after `count` repetitions, or undefined if the input is refused. */
export function callKernel({ block, run }: Kernel, call: KernelCall, count = 1) {
  block.fill(0);
  block.set(call.scalar);
  block.set(call.point, FIELD_BYTES);
  return run(call.operation, count) ? block.slice(2 * FIELD_BYTES) : undefined;
}

/**
 * Repeats in C, `batch` times for each call. An engine optimises a wasm function between calls, so a
 * round has to be many of them.
 */
export function kernelWorkload(kernel: Kernel, call: KernelCall, batch: number): Workload {
  const run = () => check(!!callKernel(kernel, call, batch), 'input refused');
  return { ...cycle([call], run), operationsPerCall: batch };
}

/** Loads each kernel on first use. */
export function once(load: Side['kernel']): Side['kernel'] {
  const loaded: Partial<Record<KernelName, Promise<Kernel>>> = {};
  return (name) => (loaded[name] ??= load(name));
}
