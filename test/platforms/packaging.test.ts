import {
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { prebuildFolder } from '../../ts/tools/build/addon.ts';
import { CACHE } from '../../ts/tools/build/paths.ts';
import { copySources } from '../../ts/tools/checkout.ts';
import { ROOT } from '../support/tools.ts';
import { app, FULL, NATIVE, run, scratch, tarball } from './support.ts';

const installed = join(app, 'node_modules/binary-curves');
const tool = (name: string) => join(ROOT, 'node_modules/.bin', name);

it('publint finds nothing', async () => {
  const { stdout } = await run(tool('publint'), ['run', '--strict', tarball]);
  expect(stdout).toContain('All good');
});

const files = readdirSync(installed, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name));

it('an install for one platform has at most 700 files and 10 MB', () => {
  const ours = files.filter((path) => !path.endsWith('.node') || path.includes(prebuildFolder()));
  expect(ours.length).toBeLessThanOrEqual(700);
  expect(ours.reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThanOrEqual(10_000_000);
});

it.each(['LICENSE', 'README.md', 'CHANGELOG.md', 'SECURITY.md'])('the tarball has %s', (name) => {
  expect(files).toContain(join(installed, name));
});

it('the tarball has no install script, no source and no path of this machine', () => {
  const { scripts } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  // npm counts `prepare` as one. `postprepare` builds a checkout, and a clone that npm installs from.
  expect(Object.keys(scripts).filter((name) => /install$|^prepare$/.test(name))).toEqual([]);
  expect(files.filter((path) => /(?<!\.d)\.ts$|\.[cho]$|\.tmp$/.test(path))).toEqual([]);
  const holdsPath = (path) => [ROOT, CACHE].some((folder) => readFileSync(path).includes(folder));
  expect(files.filter(holdsPath)).toEqual([]);
});

/** A PATH with this Node, and the system's programs but for LLVM's. */
function pathWithoutClang(): string {
  const folder = join(scratch, 'bin');
  mkdirSync(folder);
  const folders = ['/usr/bin', dirname(process.execPath)];
  const programs = new Map(
    folders.flatMap((from) => readdirSync(from).map((name) => [name, from])),
  );
  for (const [name, from] of programs) {
    if (!/clang|llvm|lld|wasm|^emcc/.test(name)) symlinkSync(join(from, name), join(folder, name));
  }
  return folder;
}

// It builds the two main curves and reuses compiled objects, unless PLATFORMS=full.
it('installs from git with only Node and gcc, and the addon agrees with wasm', async () => {
  const repository = join(scratch, 'repository');
  copySources(repository);
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Copy']]) {
    await run('git', args, { cwd: repository });
  }

  const cwd = join(scratch, 'from-git');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "private": true, "type": "module" }');
  const env = {
    PATH: pathWithoutClang(),
    WASM_CC: '',
    BINARY_CURVES_CACHE: FULL ? '' : CACHE,
    BINARY_CURVES_CURVES: FULL ? '' : 'gls254,k283',
    BINARY_CURVES_BACKENDS: FULL ? '' : 'native,wasm-simd',
    BINARY_CURVES_STEPS: FULL ? 'all' : 'core',
  };
  const flags = ['--no-audit', '--no-fund', '--prefer-offline'];
  await run('npm', ['install', ...flags, `git+file://${repository}`], { cwd, env });

  const { outputFiles } = await build({
    entryPoints: [join(ROOT, 'ts/tools/start.ts')],
    write: false,
  });
  writeFileSync(join(cwd, 'start.js'), outputFiles[0].text);
  const { stdout } = await run(process.execPath, ['start.js'], { cwd });
  const exchange = `.*Alice +${NATIVE} .*Bob +wasm-simd .*The shared secrets agree`;
  expect(stdout).toMatch(new RegExp(`^gls254${exchange}.*sect283k1${exchange}`, 's'));
}, 1_800_000);
