// A folder of dist, held in memory, and esbuild's view of it.
import { readFileSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { ROOT } from '../build/paths.ts';

/** Text by path within the folder. */
export type Modules = Map<string, string>;

/** A module specifier for `to` in the file `from`. */
export function specifier(from: string, to: string): string {
  const path = posix.relative(posix.dirname(`/_/${from}`), `/_/${to}`);
  return path.startsWith('.') ? path : `./${path}`;
}

export interface BundleOptions extends BuildOptions {
  /** The specifier by which the output imports `path`, if that is to stay outside it. */
  leaveOut?(path: string): string | undefined;
}

export const isWasm = (path: string): boolean => path.startsWith('../wasm/');

/** For output at the top of its folder. */
export const leaveOutWasm: BundleOptions['leaveOut'] = (path) => (isWasm(path) ? path : undefined);

export function wasmSource(name: string): string {
  return readFileSync(join(ROOT, `dist/wasm/${name}.js`), 'utf8');
}

/** `modules`, with `textOf(name)` in place of each module of dist/wasm that they import. */
export function withWasm(modules: Modules, textOf: (name: string) => string): Modules {
  const names = [...modules.values()].join().match(/(?<=\.\.\/wasm\/)[\w.-]+(?=\.js['"])/g);
  const wasm = [...new Set(names)].map((name) => [`../wasm/${name}.js`, textOf(name)] as const);
  return new Map([...modules, ...wasm]);
}

const NAMESPACE = 'src';
/** Stands for whichever folder of dist holds the modules. */
const FOLDER = '/dist/_';

/** The path in `Modules` of a file that esbuild names. */
export function pathOf(input = ''): string {
  return input.replace(`${NAMESPACE}:`, '');
}

function inMemory(modules: Modules, leaveOut: BundleOptions['leaveOut']): Plugin {
  return {
    name: 'in-memory',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./ }, ({ path: written, importer, namespace }) => {
        const isOurs = !importer || (namespace === NAMESPACE && written.startsWith('.'));
        if (!isOurs) return undefined;
        const path = posix.relative(FOLDER, posix.join(FOLDER, posix.dirname(importer), written));
        const outside = leaveOut?.(path);
        if (outside) return { path: outside, external: true };
        return { path, namespace: NAMESPACE };
      });
      onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({
        contents: modules.get(path),
        resolveDir: ROOT,
      }));
    },
  };
}

/** Bundles some of `modules` as ES modules, and writes nothing. */
export async function bundle(modules: Modules, { leaveOut, ...options }: BundleOptions) {
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: ROOT,
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
    outdir: 'out',
    plugins: [inMemory(modules, leaveOut)],
  });
  const outputs: Modules = new Map(
    outputFiles.map(({ path, text }) => [
      relative(join(ROOT, 'out'), path).replaceAll('\\', '/'),
      text,
    ]),
  );
  return { outputs, metafile };
}
