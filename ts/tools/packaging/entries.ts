// The package's entries. package.json maps 'binary-curves/NAME' to entries/NAME.js of a folder.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT } from '../build/paths.ts';
import { CURVES } from '../curves.ts';
import { type Modules, specifier } from './modules.ts';

/** Beside the root and the curves. */
export const FEATURE_ENTRIES = readdirSync(join(ROOT, 'ts/src/entries'))
  .map((file) => file.replace(/\.ts$/, ''))
  .filter((name) => name !== 'index');

/** Those that a page with no bundler finds at the top of dist/web. */
const TOP_ENTRIES = new Map(
  ['index', 'portable', 'algorithms'].map((name) => [name, `entries/${name}.js`]),
);

/** The module of each curve's entry, by each of its names. */
export const CURVE_ENTRIES: ReadonlyMap<string, string> = new Map(
  CURVES.flatMap(({ name, nistName }) =>
    [name, ...(nistName ? [nistName] : [])].map((each) => [
      each,
      `curve/generated/curves/${name}.js`,
    ]),
  ),
);

/** The module of every entry but the root. */
export const ENTRIES: ReadonlyMap<string, string> = new Map([
  ...FEATURE_ENTRIES.map((name) => [name, `entries/${name}.js`] as const),
  ...CURVE_ENTRIES,
]);

const hasDefault = (source = '') => /^export default /m.test(source);

function reExport(from: string, to: string, source?: string): string {
  const quoted = `'${specifier(from, to)}'`;
  return `export * from ${quoted};\n${hasDefault(source) ? `export { default } from ${quoted};\n` : ''}`;
}

/** entries/, and curves/, where pages with no bundler have always found a curve. */
export function entryModules(modules: Modules): Modules {
  const forward = (folder: string, entries: ReadonlyMap<string, string>) =>
    [...entries].map(([name, target]) => {
      const path = posix.join(folder, `${name}.js`);
      return [path, reExport(path, target, modules.get(target))] as const;
    });
  return new Map([
    ...forward('entries', CURVE_ENTRIES),
    ...forward('curves', CURVE_ENTRIES),
    ...forward('.', TOP_ENTRIES),
  ]);
}

/** Tells tools that read a shim without running it. */
const DEFAULT_NOTE = '0 && (exports.__esModule = exports.default = true);\n';

/** What `require` finds: the ES module itself where it can be loaded, so that there is one instance. */
export function requireShims(modules: Modules): Modules {
  const shim = (name: string, path: string, source?: string): [string, string] => [
    `${path}.cjs`,
    `try {
  module.exports = require('./${name}.js');
} catch (error) {
  module.exports = require('${specifier(path, '../cjs/fallback.js')}')(error, '${name}');
}
${hasDefault(source) ? DEFAULT_NOTE : ''}`,
  ];
  const shims = [...ENTRIES].map(([name, path]) =>
    shim(name, `entries/${name}`, modules.get(path)),
  );
  return new Map([shim('index', 'index'), ...shims]);
}
