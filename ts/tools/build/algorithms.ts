// The addon and the wasm modules of binary-curves/algorithms.
import { CATALOGUE } from '../../src/algorithms/catalogue.ts';
import {
  buildAddon,
  installAddon,
  LIBRARY_FLAGS,
  type NativeOptions,
  nativeFlags,
} from './addon.ts';
import { type Arch, coreFlags, WASM_ARCHS } from './archs.ts';
import { compile } from './compile.ts';
import type { NativePlan, Plan } from './plan.ts';
import { buildWasm, installWasm, moduleName } from './wasm.ts';

const ADDON = 'algorithms';

export const ALGORITHM_INCLUDES: readonly string[] = ['-Inative/algorithms'];

/** The methods have no batches to fill AVX-512's lanes, so they leave that backend out. */
export function hasAlgorithms(backend: string): boolean {
  return backend !== 'native-avx512';
}

/** For native/algorithms/unit.c, which then defines the BcMultiply `bc_algorithms_<curve>_<arch>`. */
export function algorithmFlags(curve: string, arch: Arch): string[] {
  const symbol = `-DBC_UNIT=bc_algorithms_${curve}_${arch.name}`;
  return [...ALGORITHM_INCLUDES, ...coreFlags(curve, arch), ...LIBRARY_FLAGS, symbol];
}

export function compileAlgorithms(
  curve: string,
  arch: Arch,
  options: NativeOptions = {},
): Promise<string> {
  const flags = [...algorithmFlags(curve, arch), ...nativeFlags(options)];
  return compile({ compiler: options.compiler, source: 'native/algorithms/unit.c', flags });
}

async function buildNative(curves: readonly string[], native: NativePlan): Promise<void> {
  const archs = native.archs.filter(({ backend }) => hasAlgorithms(backend));
  const parts = { binding: 'native/algorithms/addon.c', compileUnit: compileAlgorithms };
  const wanted = archs.length > 0 && curves.length > 0;
  const path = wanted ? await buildAddon({ ...native, curves, archs }, parts) : undefined;
  installAddon(ADDON, path, native.platform);
}

export async function build(plan: Plan): Promise<void> {
  const curves = plan.curves.filter((curve) => curve in CATALOGUE);
  const modules = Object.keys(CATALOGUE).flatMap((curve) =>
    WASM_ARCHS.map(async (arch) => {
      const wanted = curves.includes(curve) && plan.wasmArchs.includes(arch);
      const options = {
        curve,
        arch,
        source: 'native/algorithms/wasm.c',
        flags: ALGORITHM_INCLUDES,
      };
      const path = wanted ? await buildWasm(options) : undefined;
      installWasm(`algorithms-${moduleName(curve, arch)}`, path);
    }),
  );
  await Promise.all([...plan.natives.map((native) => buildNative(curves, native)), ...modules]);
}
