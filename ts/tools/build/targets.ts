// The platforms that clang and lld build for by themselves: native/addon/sysroot stands in for each
// system's headers and libraries.
import { compile, link } from './compile.ts';

export interface Target {
  /** Its folder in prebuilds. */
  readonly name: string;
  /** As in `process.platform` and `process.arch`. */
  readonly platform: 'linux' | 'darwin' | 'win32';
  readonly cpu: 'x64' | 'arm64';
  readonly triple: string;
}

function target(platform: Target['platform'], cpu: Target['cpu'], triple: string): Target {
  return { name: `${platform}-${cpu}`, platform, cpu, triple };
}

/** A Linux addon names no library and no symbol version, so one file serves glibc and musl. */
export const TARGETS: readonly Target[] = [
  target('linux', 'x64', 'x86_64-linux-gnu'),
  target('linux', 'arm64', 'aarch64-linux-gnu'),
  target('darwin', 'x64', 'x86_64-apple-macos10.15'),
  target('darwin', 'arm64', 'arm64-apple-macos11'),
  target('win32', 'x64', 'x86_64-pc-windows-msvc'),
  target('win32', 'arm64', 'aarch64-pc-windows-msvc'),
];

export const THIS_PLATFORM = `${process.platform}-${process.arch}`;

/** Windows has no system compiler, so a checkout there builds as a release does. */
export const DEFAULT_TARGET = TARGETS.find(
  ({ name, platform }) => platform === 'win32' && name === THIS_PLATFORM,
);

const SYSROOT = 'native/addon/sysroot';
const WINDOWS_IMPORTS = [
  ...['kernel32', 'ntdll', 'ucrtbase'].map((library) => `${SYSROOT}/lib/${library}.def`),
  'node_modules/node-api-headers/def/node_api.def',
];

/** For every compilation, after the other flags. */
export function targetFlags({ platform, cpu, triple }: Target): string[] {
  return [
    `--target=${triple}`,
    '-ffreestanding',
    '-nostdlibinc',
    `-I${SYSROOT}/include`,
    // Freestanding code has none by default, and Windows cannot walk a stack without them.
    '-fasynchronous-unwind-tables',
    // These two would call into a compiler's or a system's own run-time library.
    '-fno-stack-protector',
    ...(cpu === 'arm64' ? ['-mno-outline-atomics'] : []),
    ...(platform === 'win32'
      ? ['-fno-PIC', '-DBUILDING_NODE_EXTENSION', '-mno-incremental-linker-compatible']
      : []),
  ];
}

export const ELF_FLAGS: readonly string[] = [
  '-shared',
  '-Wl,-z,now,-z,relro,-z,noexecstack',
  '-Wl,--gc-sections',
];
export const MACH_O_FLAGS: readonly string[] = ['-bundle', '-undefined', 'dynamic_lookup'];

/** Gives the path of the addon. `compiler` is a clang. */
export async function linkFor(
  target: Target,
  compiler: string,
  objects: readonly string[],
): Promise<string> {
  const driver = [`--target=${target.triple}`, '-fuse-ld=lld', '-nostdlib'];
  const linkWith = (inputs: readonly string[], flags: readonly string[], extension = '.node') =>
    link({ compiler, inputs, flags: [...driver, ...flags], extension });

  if (target.platform === 'linux') return linkWith(objects, ELF_FLAGS);
  if (target.platform === 'darwin') {
    return linkWith([...objects, `${SYSROOT}/lib/libSystem.tbd`], MACH_O_FLAGS);
  }
  // Given only a list of exports, lld writes the import library.
  const machine = `-Wl,-machine:${target.cpu}`;
  const support = await Promise.all([
    compile({ compiler, source: 'native/addon/windows.c', flags: ['-O2', ...targetFlags(target)] }),
    ...WINDOWS_IMPORTS.map((list) =>
      link({
        compiler,
        inputs: [],
        reads: [list],
        flags: [...driver, machine, `-Wl,-def:${list}`],
        extension: '.lib',
      }),
    ),
  ]);
  return linkWith([...objects, ...support], ['-shared', '-Wl,-delayload:node.exe,-Brepro']);
}
