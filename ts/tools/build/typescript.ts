// Compiles ts/src once and writes a copy for each platform, with the '#…' specifiers replaced by
// relative paths. A plain module script can then load the web copy, and no copy holds another's
// loader.

import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { ENTRIES, entryModules, requireShims } from '../packaging/entries.ts';
import { mergeForNode } from '../packaging/merge.ts';
import { type Modules, specifier } from '../packaging/modules.ts';
import { bundleAsCommonJs, bundleForCdn } from '../packaging/standalone.ts';
import { ROOT, writeIfChanged } from './paths.ts';

const STAGING = `build/tsc-${process.pid}`;

interface Platform {
  addon: string;
  defineCurve: string;
  /** Follows a wasm module's name. */
  wasmSuffix: string;
  /** The modules that it has no use for. */
  without: RegExp;
}

const NODE: Platform = {
  addon: 'engine/addon/node.js',
  defineCurve: 'curve/define-once.js',
  wasmSuffix: '.js',
  without: /^engine\/addon\/none/,
};
const WEB: Platform = {
  addon: 'engine/addon/none.js',
  defineCurve: 'curve/curve.js',
  wasmSuffix: '.js',
  without: /^(engine\/addon\/(?!none)|host\/(addon|commonjs)\/|curve\/define-once)/,
};
// These two may not compile bytes, so they import the modules themselves.
const WORKERD: Platform = { ...WEB, wasmSuffix: '.wasm' };
const EDGE: Platform = { ...WEB, wasmSuffix: '.wasm?module' };

function filesIn(folder: string): string[] {
  const root = join(ROOT, folder);
  if (!existsSync(root)) return [];
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll('\\', '/'));
}

function writeFolder(folder: string, ...parts: Modules[]): void {
  const files = new Map(parts.flatMap((part) => [...part]));
  for (const [path, text] of files) writeIfChanged(`${folder}/${path}`, text);
  for (const path of filesIn(folder)) if (!files.has(path)) rmSync(join(ROOT, folder, path));
}

function compile(): Modules {
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const args = [tsc, '-p', 'ts/src', '--outDir', STAGING, '--noCheck'];
  execFileSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' });
  const read = (path: string) => readFileSync(join(ROOT, STAGING, path), 'utf8');
  const compiled = new Map(filesIn(STAGING).map((path) => [path, read(path)]));
  rmSync(join(ROOT, STAGING), { recursive: true });
  return compiled;
}

function copyFor(
  { addon, defineCurve, wasmSuffix, without }: Platform,
  compiled: Modules,
): Modules {
  const modules: Modules = new Map();
  for (const [path, text] of compiled) {
    if (!path.endsWith('.js') || without.test(path)) continue;
    const resolved = text
      .replace(/(?<=['"])#addon(?=['"])/g, () => specifier(path, addon))
      .replace(/(?<=['"])#define-curve(?=['"])/g, () => specifier(path, defineCurve))
      .replace(/(?<=['"])#wasm\/([\w.-]+)(?=['"])/g, (_, name) =>
        specifier(path, `../wasm/${name}${wasmSuffix}`),
      );
    modules.set(path, resolved);
  }
  return new Map([...modules, ...entryModules(modules)]);
}

function declarations(compiled: Modules): Modules {
  const types: Modules = new Map();
  for (const [path, text] of compiled) {
    if (!path.endsWith('.d.ts') || /^(engine\/addon|host\/(addon|commonjs))\//.test(path)) continue;
    types.set(path, text.replace(/(['"]\.[^'"]*)\.ts(['"])/g, '$1.js$2'));
  }
  // Copies, since checkers of packages do not see through `export *`.
  for (const [name, source] of ENTRIES) {
    const path = `entries/${name}.d.ts`;
    const moved = (target: string) => specifier(path, posix.join(posix.dirname(source), target));
    const text = types.get(source.replace(/js$/, 'd.ts')) ?? '';
    types.set(path, text.replace(/(?<=['"])\.\.?\/[^'"]*\.js(?=['"])/g, moved));
  }
  return types.set('index.d.ts', (types.get('entries/index.d.ts') ?? '').replaceAll("'../", "'./"));
}

/** For dist/cjs. A CommonJS file must say that it takes an ES module's types as `import` would. */
function commonJsDeclarations(types: Modules): Modules {
  const fromPackage = /^import (?:type )?\{(.*)\} from (['"][^.].*);$/gm;
  const asImport = (_: string, names: string, from: string) =>
    `import type {${names.replaceAll(' type ', ' ')}} from ${from} with { 'resolution-mode': 'import' };`;
  return new Map(
    [...types].map(([path, text]) => [`types/${path}`, text.replace(fromPackage, asImport)]),
  );
}

/** Needs the wasm modules to be in place. */
export async function buildTypeScript(): Promise<void> {
  const compiled = compile();
  const node = copyFor(NODE, compiled);
  const web = copyFor(WEB, compiled);
  const types = declarations(compiled);
  writeFolder('dist/types', types);
  writeFolder('dist/node', await mergeForNode(node), requireShims(node));
  writeFolder('dist/web', web, requireShims(web));
  writeFolder('dist/workerd', copyFor(WORKERD, compiled));
  writeFolder('dist/edge', copyFor(EDGE, compiled));
  writeFolder('dist/cdn', await bundleForCdn(web));
  writeFolder('dist/cjs', await bundleAsCommonJs(node), commonJsDeclarations(types));
}
