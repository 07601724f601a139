// The papers' cases for a browser's Worker. No Node imports.
import type { Case } from '../case.ts';
import { backendOf, sideCases } from './cases.ts';
import { type KernelName, once, wasmKernel } from './kernel.ts';

export function assetName(kernel: KernelName): string {
  return `papers-${kernel}.wasm`;
}

export async function paperCases(
  loadAsset: (name: string) => Promise<Uint8Array>,
): Promise<Case[]> {
  // The kernels are built with SIMD, as is the rest of the page.
  const backend = backendOf('wasm');
  if (backend !== 'wasm-simd') return [];
  const kernel = once(async (name) => wasmKernel(await loadAsset(assetName(name))));
  return sideCases({ kind: 'wasm', backend, kernel }, 1);
}
