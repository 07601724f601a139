// Building and packing a release, in copies of the checkout.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from '../build/paths.ts';
import { buildIn } from '../checkout.ts';
import { runToEnd } from '../system/programs.ts';
import { RELEASE_COMPILER } from './toolchain.ts';

const MAX_TARBALL_BYTES = 10_000_000;

async function build(folder: string, args: string[], cache: string): Promise<void> {
  const compilers = { CC: RELEASE_COMPILER, WASM_CC: RELEASE_COMPILER, WASM_LD: '' };
  const log = await buildIn(folder, args, { ...compilers, BINARY_CURVES_CACHE: cache });
  process.stderr.write(log);
  if (/warning|Leaving out/.test(log)) throw new Error('A release needs a whole, clean build');
}

export function buildFromNothing(folder: string): Promise<void> {
  return build(folder, ['--targets', 'all'], '');
}

/** Lines as `sha256sum` prints them. */
export function hashes(root: string, folder: string, ending: string): string[] {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => {
      const hash = createHash('sha256').update(readFileSync(join(root, folder, name)));
      return `${hash.digest('hex')}  ${folder}/${name}\n`;
    });
}

/** `again` may take the checkout's objects, since `folder` was built without them. */
export async function requireSameWasm(folder: string, again: string): Promise<void> {
  await build(again, ['--backends', 'wasm'], CACHE);
  const first = hashes(folder, 'dist/wasm', '.wasm');
  const differing = hashes(again, 'dist/wasm', '.wasm').filter((line) => !first.includes(line));
  if (differing.length > 0) throw new Error(`Two builds differ:\n${differing.join('')}`);
}

/** Gives the tarball's path. */
export async function pack(cwd: string): Promise<string> {
  await runToEnd('npm', ['pkg', 'delete', 'scripts', 'devDependencies'], { cwd });
  const tarball = join(cwd, (await runToEnd('npm', ['pack', '--silent'], { cwd })).stdout.trim());
  const { size } = statSync(tarball);
  console.error(`The tarball has ${(size / 1e6).toFixed(2)} MB`);
  if (size >= MAX_TARBALL_BYTES) throw new Error(`That is over ${MAX_TARBALL_BYTES / 1e6} MB`);
  return tarball;
}
