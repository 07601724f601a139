// How the bundles of dist differ from what a user's bundler would make of dist/lib.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Plugin } from 'esbuild';
import { ROOT } from '../build/paths.ts';

export const LIB = join(ROOT, 'dist/lib');

/** With what they import, all that the curves share. */
const CORE = [
  'base/common',
  'curve/define-once',
  'curve/lookup',
  'generated/info',
  'host/read-wasm',
];
const IMPORT_CORE = CORE.map((module) => `import {} from '../${module}.js';\n`).join('');

const holdsCurves = (path: string): boolean => path.startsWith(join(LIB, 'curve/generated'));

/**
 * Loading costs by the file, so the root and each curve's entry are one file beside one shared chunk.
 * esbuild makes a chunk of the modules that the same entries reach. So every entry imports the core,
 * and each importer of a curve gets its own copy, told apart by a suffix, of the lines that define it.
 */
export const FEW_CHUNKS: Plugin = {
  name: 'few-chunks',
  setup({ onLoad, onResolve }) {
    onLoad({ filter: /\.js$/, namespace: 'file' }, ({ path, suffix }) => ({
      contents: readFileSync(path) + (path.startsWith(join(LIB, 'entries')) ? IMPORT_CORE : ''),
      pluginData: suffix || `?${relative(LIB, path).replaceAll('\\', '/')}`,
    }));
    onResolve({ filter: /^\./ }, ({ path: written, importer, resolveDir, pluginData }) => {
      const path = join(resolveDir, written);
      if (holdsCurves(path)) return { path, suffix: pluginData, sideEffects: false };
      const defines = holdsCurves(importer) && path === join(LIB, 'curve/curve.js');
      return defines ? { path: join(LIB, 'curve/define-once.js') } : undefined;
    });
  },
};

/** Stands for a `require` that is left to a user's bundler, since esbuild would wrap it. */
export const LATER_REQUIRE = 'requireInBundle';

/** Reading a file costs Node far less than importing it. */
export const WASM_FROM_FILES: Plugin = {
  name: 'wasm-from-files',
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^#wasm\// }, ({ path, pluginData }) => ({
      path: path.replace('#wasm/', ''),
      suffix: pluginData,
      namespace: 'wasm',
    }));
    onLoad({ filter: /./, namespace: 'wasm' }, ({ path }) => ({
      contents: `import { readInlineWasm } from './host/read-wasm.js';
        export default readInlineWasm('${path}',
          typeof ${LATER_REQUIRE} === 'function' && (() => ${LATER_REQUIRE}('#wasm/${path}').default));`,
      resolveDir: LIB,
    }));
  },
};
