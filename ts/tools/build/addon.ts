// The Node addon: a C compiler and the Node-API headers.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Arch, C_FLAGS, coreFlags } from './archs.ts';
import { compile, HOST_COMPILER, link } from './compile.ts';
import { ROOT, writeIfChanged } from './paths.ts';
import {
  DEFAULT_TARGET,
  ELF_FLAGS,
  linkFor,
  MACH_O_FLAGS,
  type Target,
  THIS_PLATFORM,
  targetFlags,
} from './targets.ts';

// With a section for each table, the linker can drop the copies (native/core/table.h).
export const LIBRARY_FLAGS: readonly string[] = [
  '-fPIC',
  '-fvisibility=hidden',
  '-fdata-sections',
  '-DBC_SHARE_TABLES',
];

/** For a binding. No instruction-set flags: it runs before the CPU has been checked. */
export const NODE_API_FLAGS: readonly string[] = [
  ...C_FLAGS,
  ...LIBRARY_FLAGS,
  '-Inative/core',
  '-Inative',
  '-Inode_modules/node-api-headers/include',
];

export interface NativeOptions {
  compiler?: string;
  /** Builds for this with a clang alone, where the default uses the system's headers and linker. */
  target?: Target;
  /** Given to every compilation, and to the system's linker. */
  flags?: readonly string[];
}

/** What `options` add to a compilation. */
export function nativeFlags({ target = DEFAULT_TARGET, flags = [] }: NativeOptions): string[] {
  return [...(target ? targetFlags(target) : []), ...flags];
}

export const UNIT_SOURCES: readonly string[] = ['native/core/unit.c', 'native/core/lanes.c'];

/**
 * clang would read a batch's public keys with gathers, of which Bochs cannot run every form. These
 * are `-mno-gather -mno-scatter`, in a spelling that an older clang only warns of.
 */
const NO_GATHERS = ['gather', 'scatter'].flatMap((kind) => [
  '-Xclang',
  '-target-feature',
  '-Xclang',
  `+prefer-no-${kind}`,
]);

export function unitFlags(curve: string, arch: Arch, options: NativeOptions = {}): string[] {
  const symbol = `-DBC_UNIT=bc_${curve}_${arch.name}`;
  const tuning = options.target && arch.name === 'avx512' ? NO_GATHERS : [];
  return [...coreFlags(curve, arch), ...LIBRARY_FLAGS, symbol, ...tuning, ...nativeFlags(options)];
}

/** The object files that define the BcUnit `bc_<curve>_<arch>`. */
export function compileUnit(curve: string, arch: Arch, options: NativeOptions = {}) {
  const flags = unitFlags(curve, arch, options);
  const { compiler } = options;
  return Promise.all(UNIT_SOURCES.map((source) => compile({ compiler, source, flags })));
}

export function linkAddon(options: NativeOptions & { inputs: readonly string[] }): Promise<string> {
  const { compiler = HOST_COMPILER, target = DEFAULT_TARGET, inputs, flags = [] } = options;
  if (target) return linkFor(target, compiler, inputs);
  const system = process.platform === 'darwin' ? MACH_O_FLAGS : [...ELF_FLAGS, '-pthread'];
  return link({ compiler, inputs, flags: [...system, ...flags], extension: '.node' });
}

export interface AddonOptions extends NativeOptions {
  curves: readonly string[];
  archs: readonly Arch[];
}

/** What an addon is made of: its binding's source, and the object files of each unit. */
interface AddonParts {
  binding: string;
  compileUnit(curve: string, arch: Arch, options: NativeOptions): Promise<string | string[]>;
}

const CORE_PARTS: AddonParts = { binding: 'native/addon/addon.c', compileUnit };

/** Gives the path of an addon that holds every one of `curves` on every one of `archs`. */
export async function buildAddon(
  { curves, archs, ...options }: AddonOptions,
  parts = CORE_PARTS,
): Promise<string> {
  const units = curves.flatMap((curve) => archs.map((arch) => ({ curve, arch })));
  const list = units.map(({ curve, arch }) => `UNIT(${curve},${arch.name})`).join('');
  const inputs = await Promise.all([
    compile({
      compiler: options.compiler,
      source: parts.binding,
      flags: [...NODE_API_FLAGS, `-DBC_UNITS=${list}`, ...nativeFlags(options)],
    }),
    ...units.map(({ curve, arch }) => parts.compileUnit(curve, arch, options)),
  ]);
  return linkAddon({ ...options, inputs: inputs.flat() });
}

export function prebuildFolder(platform: string = THIS_PLATFORM): string {
  return `prebuilds/${platform}`;
}

/** Puts an addon where `loadAddon(name)` looks, or with no path removes the one that is there. */
export function installAddon(name: string, path: string | undefined, platform?: string): void {
  const file = join(ROOT, prebuildFolder(platform), `${name}.node`);
  if (path) writeIfChanged(file, readFileSync(path));
  else rmSync(file, { force: true });
}
