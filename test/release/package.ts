// The package under test: the tarball that `npm run release` unpacked, or else the last build.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { prebuildFolder } from '../../ts/tools/build/addon.ts';
import { nativeArchs, runnableArchs } from '../../ts/tools/build/archs.ts';
import { selectArchs } from '../../ts/tools/build/plan.ts';
import { TARGETS } from '../../ts/tools/build/targets.ts';
import { VECTOR_SCRIPTS } from '../support/check-vectors.ts';
import type { Machine } from '../support/machines.ts';
import { ROOT } from '../support/tools.ts';
import { loadableOn } from './foreign/relink.ts';

export const PACKAGE = process.env.RELEASE_PACKAGE || ROOT;

if (!TARGETS.every(({ name }) => existsSync(join(PACKAGE, prebuildFolder(name))))) {
  throw new Error('These tests need every addon: CC=clang-19 npm run build -- --targets all');
}

const SCRIPTS = [...VECTOR_SCRIPTS, 'test/release/fixtures'];

const scratch = mkdtempSync(join(tmpdir(), 'binary-curves-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A copy of the package with the tests' scripts, and with no addon but the machine's. */
export async function installOn(machine: Machine): Promise<string> {
  const folder = mkdtempSync(join(scratch, 'package with spaces é '));
  const copy = (from: string, to: string) => cpSync(from, join(folder, to), { recursive: true });
  for (const path of ['package.json', 'dist']) copy(join(PACKAGE, path), path);
  for (const path of SCRIPTS) copy(join(ROOT, path), path);
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  const addons = join(PACKAGE, prebuildFolder(machine.addon));
  for (const name of readdirSync(addons)) {
    copy(await loadableOn(machine, join(addons, name)), join(prebuildFolder(machine.host), name));
  }
  return folder;
}

/** The native backends that were built and that the machine's CPU can run. qemu's has them all. */
export async function backendsOn({ host }: Machine): Promise<string[]> {
  const archs = host.endsWith('arm64') ? nativeArchs('arm64') : await runnableArchs();
  return archs.filter((arch) => selectArchs().includes(arch)).map(({ backend }) => backend);
}
