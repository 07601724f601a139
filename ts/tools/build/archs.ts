// The architectures that the core is compiled for.
import { execFileSync } from 'node:child_process';
import { CURVES } from '../curves.ts';
import { compile, link } from './compile.ts';
import { curveFolder, fieldFolder } from './generated-folders.ts';

export interface Arch {
  readonly name: string;
  readonly backend: string;
  /** Holds the arch's field kernels. */
  readonly folder: string;
  readonly flags: readonly string[];
  /** As in `process.arch`; 'any' is every native CPU. */
  readonly cpu: 'x64' | 'arm64' | 'any' | 'wasm';
}

function native(name: string, cpu: Arch['cpu'], flags: readonly string[]): Arch {
  return { name, backend: `native-${name}`, folder: `native/arch/${name}`, flags, cpu };
}

const VPCLMUL_FLAGS = ['-mpclmul', '-mavx2', '-mvpclmulqdq', '-msha'];
const AVX512_FLAGS = ['f', 'vl', 'bw', 'dq', 'vbmi', 'vbmi2'].map((part) => `-mavx512${part}`);

// Features are named one by one, because each clang release turns more on by default.
const WASM_FLAGS = ['-mcpu=mvp', '-mbulk-memory', '-msign-ext', '-mmutable-globals'];

// Every bundle carries a SIMD module, and what must be unrolled says so. A call is a few bytes of
// wasm, so code that is compiled for size (wasm/exports.c) gains nothing by inlining it.
const COMPACT_FLAGS = [
  ...['-fno-unroll-loops', '-fno-vectorize', '-fno-slp-vectorize'],
  ...['-mllvm', '-inline-call-penalty=0'],
];

/** As the modules are linked. */
export const WASM_STACK_BYTES = 65536;

/** Fastest first. The generator passes the list on to ts/src, and the build to C as BC_UNITS. */
export const ARCHS: readonly Arch[] = [
  native('avx512', 'x64', [...VPCLMUL_FLAGS, ...AVX512_FLAGS, '-mgfni']),
  native('vpclmul', 'x64', VPCLMUL_FLAGS),
  native('pclmul', 'x64', ['-mpclmul', '-mavx2']),
  native('pmull', 'arm64', ['-march=armv8-a+crypto']),
  {
    name: 'simd128',
    backend: 'wasm-simd',
    folder: 'wasm/simd128',
    flags: [...WASM_FLAGS, '-msimd128', ...COMPACT_FLAGS],
    cpu: 'wasm',
  },
  native('portable', 'any', []),
  {
    name: 'scalar',
    backend: 'wasm-scalar',
    folder: 'native/arch/portable',
    flags: WASM_FLAGS,
    cpu: 'wasm',
  },
];

export const WASM_ARCHS: readonly Arch[] = ARCHS.filter(({ cpu }) => cpu === 'wasm');

export function archNamed(name: string): Arch {
  const arch = ARCHS.find((known) => known.name === name || known.backend === name);
  if (!arch) throw new Error(`no architecture is called ${name}`);
  return arch;
}

/** Those that an addon for `cpu` holds. */
export function nativeArchs(cpu: string = process.arch): Arch[] {
  return ARCHS.filter((arch) => arch.cpu === cpu || arch.cpu === 'any');
}

/** Gives the path of a small program that needs of the toolchain what the addon does. */
export async function buildProbe(compiler?: string): Promise<string> {
  const object = await compile({ compiler, source: 'native/addon/probe.c', flags: ['-Inative'] });
  return link({ compiler, inputs: [object] });
}

/** The native ones that this machine can run, by the addon's own check. */
export async function runnableArchs(): Promise<Arch[]> {
  const names = nativeArchs().map(({ name }) => name);
  const output = execFileSync(await buildProbe(), names, { encoding: 'utf8' });
  return output.trim().split('\n').map(archNamed);
}

export const C_FLAGS: readonly string[] = ['-std=c11', '-O2', '-Wall', '-Wextra'];

/** For any source that includes the core's headers. Flags added after these win. */
export function coreFlags(curve: string, arch: Arch): string[] {
  const generated = CURVES.filter(({ name }) => name === curve).flatMap((spec) => [
    curveFolder(spec),
    fieldFolder(spec),
  ]);
  const folders = ['native/core', ...generated, arch.folder, 'native/arch', 'native'];
  return [...C_FLAGS, '-ffreestanding', ...folders.map((folder) => `-I${folder}`), ...arch.flags];
}
