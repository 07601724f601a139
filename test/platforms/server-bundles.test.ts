import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/tools.ts';
import { withEsbuild, withWebpack } from './bundlers.ts';
import { BUN, expectEverything, reportOf, run, scratch } from './support.ts';

const esbuildForNode = (options) => (path, filename) =>
  withEsbuild({
    entryPoints: ['print.js'],
    platform: 'node',
    outfile: join(path, filename),
    ...options,
  });

const webpackForNode = (options) => (path, filename) =>
  withWebpack({ entry: './print.js', target: 'node', output: { path, filename }, ...options });

// Without the `module` condition a bundler takes the addon's loader too.
const BUNDLES = {
  'bun.mjs': (path, filename) =>
    run(BUN, ['build', 'print.js', '--target=node', `--outfile=${join(path, filename)}`]),
  'esbuild.mjs': esbuildForNode({ format: 'esm' }),
  'esbuild.cjs': esbuildForNode({ format: 'cjs' }),
  'esbuild-no-module-condition.mjs': esbuildForNode({ format: 'esm', conditions: [] }),
  'esbuild-require.cjs': esbuildForNode({ entryPoints: ['require.cjs'], conditions: [] }),
  'webpack.cjs': webpackForNode({}),
  'webpack-no-module-condition.cjs': webpackForNode({
    resolve: { conditionNames: ['node', 'import'] },
  }),
  'webpack-require.cjs': webpackForNode({
    entry: './require.cjs',
    resolve: { conditionNames: ['node', 'require'] },
  }),
};

it.each(Object.keys(BUNDLES))(
  '%s runs alone on wasm, and holds no path of this machine',
  async (name) => {
    const cwd = join(scratch, 'server');
    mkdirSync(cwd, { recursive: true });
    await BUNDLES[name](cwd, name);
    const code = readFileSync(join(cwd, name), 'utf8');
    expect([scratch, ROOT].filter((path) => code.includes(path))).toEqual([]);
    await expectEverything(await reportOf(process.execPath, [name], { cwd }), 'wasm-simd');
  },
);
