// The package's entries, and the small files through which each toolchain reaches them.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT } from '../build/paths.ts';
import { CURVES } from '../curves.ts';

/** Text by path within a folder of dist. */
export type Files = Map<string, string>;

/** Beside the root and the curves. */
export const FEATURE_ENTRIES = readdirSync(join(ROOT, 'ts/src/entries'))
  .map((file) => file.replace(/\.ts$/, ''))
  .filter((name) => name !== 'index');

/** Each name of a curve, with its SECG name. */
export const CURVE_ENTRIES: ReadonlyMap<string, string> = new Map(
  CURVES.flatMap(({ name, nistName = name }) => [name, nistName].map((each) => [each, name])),
);

export const ENTRIES = ['index', ...FEATURE_ENTRIES, ...CURVE_ENTRIES.keys()];

/** Where package.json's exports look for an entry in dist/node and dist/cjs. */
export const exportedPath = (name: string): string => (name === 'index' ? name : `entries/${name}`);

/** A module specifier for `to` in the file `from`. */
export function specifier(from: string, to: string): string {
  const path = posix.relative(posix.dirname(`/_/${from}`), `/_/${to}`);
  return path.startsWith('.') ? path : `./${path}`;
}

export const hasDefault = (source = ''): boolean => /^export (\{ )?default /m.test(source);

/** The curves' entries, which ts/src/entries does not spell out, and their declarations. */
export function curveEntries(): Files {
  return new Map(
    [...CURVE_ENTRIES].flatMap(([name, curve]) => {
      const text = `export * from '../curve/generated/curves/${curve}.js';\n`;
      return ['js', 'd.ts'].map((extension) => [`entries/${name}.${extension}`, text]);
    }),
  );
}

/** '#wasm/…' for a runtime that may not compile bytes. Its tools look for `query` in an import. */
export function wasmImports(query: string): Files {
  const names = readdirSync(join(ROOT, 'dist/wasm')).filter((name) => name.endsWith('.wasm'));
  return new Map(
    names.map((name) => [
      name.replace(/wasm$/, 'js'),
      `export { default } from '../wasm/${name}${query}';\n`,
    ]),
  );
}

/** `module.require` is out of the sight of bundlers, which have no use for the copy. */
const FALLBACK = `// Where \`require\` refuses an ES module, as in Jest, the copy in bundle.js stands in.
module.exports = (error, entry) => {
  if (error?.code !== 'ERR_REQUIRE_ESM' && error?.name !== 'SyntaxError') throw error;
  const self = module;
  return self.require('./bundle.js')[entry]();
};
`;

/** Tells tools that read a shim without running it. */
const DEFAULT_NOTE = '0 && (exports.__esModule = exports.default = true);\n';

/** What `require` finds: the ES module itself where it can be loaded, so that there is one instance. */
export function requireShims(modules: Files): Files {
  const shims = ENTRIES.map((name): [string, string] => {
    const path = `${exportedPath(name)}.js`;
    const text = `try {
  module.exports = require('${specifier(path, `../lib/entries/${name}.js`)}');
} catch (error) {
  module.exports = require('${specifier(path, 'fallback.js')}')(error, '${name}');
}\n`;
    return [path, hasDefault(modules.get(`entries/${name}.js`)) ? text + DEFAULT_NOTE : text];
  });
  return new Map(shims).set('fallback.js', FALLBACK);
}
