// The folders of dist that are bundled from dist/lib, for loaders that it would not suit.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type BuildOptions, build, type Metafile } from 'esbuild';
import { ROOT } from '../build/paths.ts';
import { CURVE_ENTRIES, ENTRIES, exportedPath, type Files, specifier } from './entries.ts';
import { FEW_CHUNKS, LATER_REQUIRE, LIB, WASM_FROM_FILES } from './plugins.ts';

/** Less to parse. Names stay, and lines stay short, since Node prints both with an error. */
const COMPACT = { minifySyntax: true, minifyWhitespace: true, lineLimit: 100 };

/** The licence of each package that went into a bundle. */
function licences({ inputs }: Metafile): string[] {
  const folders = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  return [...new Set(folders)].sort().map((folder) => {
    const read = (file: string) => readFileSync(join(ROOT, folder, file), 'utf8');
    const { name, version } = JSON.parse(read('package.json'));
    const file = readdirSync(join(ROOT, folder)).find((each) => /^licen[cs]e/i.test(each));
    if (!file) throw new Error(`${name} has no licence file to ship with its code`);
    return `This folder holds code of ${name} ${version}.\n\n${read(file).trim()}\n`;
  });
}

async function bundle(options: BuildOptions): Promise<Files> {
  const { outputFiles, metafile } = await build({
    platform: 'neutral',
    mainFields: ['module', 'main'],
    target: 'es2022',
    legalComments: 'none',
    ...options,
    external: ['*/traced.cjs', ...(options.external ?? [])],
    absWorkingDir: ROOT,
    bundle: true,
    metafile: true,
    write: false,
    outdir: LIB,
  });
  const files: Files = new Map(
    outputFiles.map(({ path, text }) => [relative(LIB, path).replaceAll('\\', '/'), text]),
  );
  const notices = licences(metafile);
  return notices.length > 0 ? files.set('LICENSES.txt', notices.join('\n\n')) : files;
}

function inChunks(names: string[], pathOf: (name: string) => string, options: BuildOptions) {
  return bundle({
    ...options,
    entryPoints: names.map((name) => ({ in: join(LIB, `entries/${name}.js`), out: pathOf(name) })),
    splitting: true,
    plugins: [FEW_CHUNKS, ...(options.plugins ?? [])],
  });
}

/** A page with no import map can follow only relative paths. */
async function forPages(names: string[], pathOf: (name: string) => string, minify: boolean) {
  const files = await inChunks(names, pathOf, { minify, external: ['#wasm/*'] });
  for (const [path, text] of files) {
    const toWasm = (_: string, name: string) => `"${specifier(path, `../wasm/${name}.js`)}"`;
    files.set(path, text.replace(/"#wasm\/([\w.-]+)"/g, toWasm));
  }
  return files;
}

export const bundleForCdn = (): Promise<Files> => forPages(ENTRIES, (name) => name, true);

export function bundleForWeb(): Promise<Files> {
  const names = ['index', 'portable', 'algorithms', ...CURVE_ENTRIES.keys()];
  return forPages(names, (name) => (CURVE_ENTRIES.has(name) ? `curves/${name}` : name), false);
}

export async function bundleForNode(): Promise<Files> {
  const options = { conditions: ['node'], packages: 'external' as const, ...COMPACT };
  const files = await inChunks(ENTRIES, exportedPath, { ...options, plugins: [WASM_FROM_FILES] });
  for (const [path, text] of files) files.set(path, text.replaceAll(LATER_REQUIRE, 'require'));
  return files;
}

/** One file, with the dependencies, which are ES modules too. An entry runs when it is asked for. */
export function bundleAsCommonJs(): Promise<Files> {
  const loaders = ENTRIES.map((name) => `'${name}': () => require('./entries/${name}.js')`);
  return bundle({
    stdin: { contents: `module.exports = { ${loaders} };`, resolveDir: LIB },
    entryNames: 'bundle',
    format: 'cjs',
    conditions: ['node'],
    banner: { js: "'use strict';" },
    define: { 'import.meta.dirname': '__dirname' },
    inject: [join(LIB, 'host/jsdom-globals.js')],
    plugins: [WASM_FROM_FILES],
    ...COMPACT,
  });
}
