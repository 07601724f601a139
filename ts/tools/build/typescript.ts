// Compiles ts/src to dist/lib, the one tree of modules, and derives the other folders of dist from it.
// package.json's `imports` give the tree its addon loader and its form of wasm in each runtime.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as bundles from '../packaging/bundles.ts';
import { declarations } from '../packaging/declarations.ts';
import {
  curveEntries,
  type Files,
  requireShims,
  specifier,
  wasmImports,
} from '../packaging/entries.ts';
import { execute } from './jobs.ts';
import { ROOT, writeIfChanged } from './paths.ts';

const STAGING = `build/tsc-${process.pid}`;
const COMMON_JS: Files = new Map([['package.json', '{ "type": "commonjs" }\n']]);

/**
 * A file tracer decides what a deployment keeps. This never runs, and is the one way to name folders
 * that Turbopack's tracer, Next's and Vercel's all follow and no bundler trips on.
 */
const TRACED = `const { join } = require('node:path');
module.exports = [join(__dirname, '../prebuilds'), join(__dirname, 'node'), join(__dirname, 'wasm')];
`;

/** Points tracers from the module that finds the addons to traced.cjs. */
function forTracers(files: Files): Files {
  for (const [path, text] of files) {
    if (!text.includes('function prebuildsFolder(')) continue;
    const traced = specifier(path, '../traced.cjs');
    return files.set(path, `${text}export const forTracers = () => import('${traced}');\n`);
  }
  throw new Error('No module finds the addons');
}

function filesIn(folder: string): string[] {
  const root = join(ROOT, folder);
  if (!existsSync(root)) return [];
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll('\\', '/'));
}

function writeFolder(folder: string, ...parts: Files[]): void {
  const files = new Map(parts.flatMap((part) => [...part]));
  for (const [path, text] of files) writeIfChanged(`${folder}/${path}`, text);
  for (const path of filesIn(folder)) if (!files.has(path)) rmSync(join(ROOT, folder, path));
}

async function compile(): Promise<Files> {
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  await execute(process.execPath, [tsc, '-p', 'ts/src', '--outDir', STAGING, '--noCheck']);
  const read = (path: string) => readFileSync(join(ROOT, STAGING, path), 'utf8');
  const compiled = filesIn(STAGING).map((path) => [path, read(path)] as const);
  rmSync(join(ROOT, STAGING), { recursive: true });
  return new Map([...compiled, ...curveEntries()]);
}

/** Needs the wasm modules to be in place. */
export async function buildTypeScript(): Promise<void> {
  const compiled = await compile();
  const modules: Files = new Map([...compiled].filter(([path]) => path.endsWith('.js')));
  writeFolder('dist/lib', forTracers(modules));
  writeFolder('dist/types', declarations(compiled), COMMON_JS);
  writeFolder('dist/workerd', wasmImports(''));
  writeFolder('dist/edge', wasmImports('?module'));
  writeIfChanged('dist/traced.cjs', TRACED);
  writeFolder('dist/node', forTracers(await bundles.bundleForNode()));
  writeFolder('dist/web', await bundles.bundleForWeb());
  writeFolder('dist/cdn', await bundles.bundleForCdn());
  writeFolder('dist/cjs', await bundles.bundleAsCommonJs(), requireShims(modules), COMMON_JS);
}
