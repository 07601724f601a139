// Links driver.c with one unit, compiled as the addon's build compiles it.
import { createHash } from 'node:crypto';
import { type NativeOptions, UNIT_SOURCES, unitFlags } from '../../../ts/tools/build/addon.ts';
import { type Arch, C_FLAGS, coreFlags } from '../../../ts/tools/build/archs.ts';
import { compile, link } from '../../../ts/tools/build/compile.ts';
import { writeIfChanged } from '../../../ts/tools/build/paths.ts';
import { run } from '../../../ts/tools/system/programs.ts';
import { isSampled } from '../../support/evidence.ts';
import { PLANT_FLAGS } from './plant.ts';
import { type Request, toBlock } from './request.ts';
import type { Scope } from './requests.ts';
import { compileForValgrind } from './rewrite.ts';

/** Its `flags` and `target` are for the unit alone. */
export interface Build extends NativeOptions {
  curve: string;
  arch: Arch;
  compiler: string;
  /** For the unit, the driver and the link. */
  programFlags?: readonly string[];
  forValgrind?: boolean;
}

export function flagsFor(source: string, build: Build): string[] {
  const { curve, arch, target, flags = [], programFlags = [] } = build;
  // plant.h reads the core's headers before lanes.c has defined this.
  const early = flags === PLANT_FLAGS && source.endsWith('lanes.c') ? ['-DBC_IN_LANES='] : [];
  return unitFlags(curve, arch, { target, flags: [...flags, ...programFlags, ...early] });
}

export function compileObjects(build: Build): Promise<string[]> {
  const make = build.forValgrind && build.arch.cpu === 'x64' ? compileForValgrind : compile;
  const { compiler } = build;
  return Promise.all(
    UNIT_SOURCES.map((source) => make({ compiler, source, flags: flagsFor(source, build) })),
  );
}

/** `objects` define the unit of `build`. */
export async function linkDriver(build: Build, objects: readonly string[]): Promise<string> {
  const { curve, arch, programFlags = [] } = build;
  // A release's compiler has no C library for another CPU.
  const compiler = arch.cpu === 'arm64' ? ARM64_COMPILER : build.compiler;
  const symbol = `-DBC_UNIT=bc_${curve}_${arch.name}`;
  const flags = [...C_FLAGS, '-Inative/core', '-Inative', symbol, ...programFlags];
  const driver = await compile({ compiler, source: 'test/evidence/ct/driver.c', flags });
  // As in the addon: the lazy resolver would save the vector registers deep in the stack.
  const system = arch.cpu === 'arm64' ? '-static' : '-Wl,-z,now';
  return link({ compiler, inputs: [...objects, driver], flags: [system, ...programFlags] });
}

export const ARM64_COMPILER = 'aarch64-linux-gnu-gcc';

export async function buildDriver(build: Build): Promise<string> {
  return linkDriver(build, await compileObjects(build));
}

/** Gives the path of a file in the build folder that holds `content`. */
export function writeInput(content: string | Uint8Array, extension: string): string {
  const path = `build/ct/${createHash('sha256').update(content).digest('hex').slice(0, 32)}${extension}`;
  writeIfChanged(path, content);
  return path;
}

export function writeBlocks(requests: readonly Request[]): string {
  return writeInput(Buffer.concat(requests.map(toBlock)), '.blocks');
}

/** The requests that a build needs. Only a CPU's own archs have lanes. */
export async function scopeOf({ curve, arch }: Pick<Build, 'curve' | 'arch'>): Promise<Scope> {
  const isBrief = !isSampled(curve);
  if (arch.cpu !== 'x64') return { isBrief };
  const object = await compile({
    source: 'test/evidence/ct/lanes.c',
    flags: coreFlags(curve, arch),
  });
  const { status } = await run(await link({ inputs: [object] }));
  if (typeof status !== 'number' || status < 1) throw new Error(`lanes.c ended with ${status}`);
  return { isBrief, lanes: status };
}

export function labelled(build: Build) {
  const { curve, arch, compiler, target, flags = [] } = build;
  const tool = target ? 'as released' : compiler.replace(/.*(\/|-gnu-)/, '');
  return { ...build, label: [curve, arch.name, tool, ...flags].join(' ') };
}
