// One tree of declarations. It is CommonJS, since both kinds of module can import that.
import { posix } from 'node:path';
import { ENTRIES, type Files, hasDefault } from './entries.ts';

const RELATIVE_IMPORT = /(?<=['"])(\.\.?\/[^'"]*)\.[jt]s(?=['"])/g;
const PACKAGE_IMPORT = /^import (?:type )?\{(.*)\} from (['"][^.].*);$/gm;

/** A CommonJS file must say that it takes an ES module's types as `import` would. */
const asImport = (_: string, names: string, from: string): string =>
  `import type {${names.replaceAll(' type ', ' ')}} from ${from} with { 'resolution-mode': 'import' };`;

/** To an ES module, the default export of a CommonJS file is the whole of it. */
const defaultOf = (name: string): string => `import entry = require('./${name}.js');
declare const defaultExport: typeof entry.default;
export default defaultExport;
`;

/** Those of `compiled` that an entry reaches, and each entry again as an ES module. */
export function declarations(compiled: Files): Files {
  const types: Files = new Map();
  const reached = new Set(ENTRIES.map((name) => `entries/${name}`));
  for (const module of reached) {
    const text = compiled.get(`${module}.d.ts`) ?? '';
    for (const [, to = ''] of text.matchAll(RELATIVE_IMPORT)) {
      reached.add(posix.join(posix.dirname(module), to));
    }
    const rewritten = text.replace(RELATIVE_IMPORT, '$1.js').replace(PACKAGE_IMPORT, asImport);
    types.set(`${module}.d.ts`, rewritten);
  }
  for (const name of ENTRIES) {
    const rest = hasDefault(types.get(`entries/${name}.d.ts`)) ? defaultOf(name) : '';
    types.set(`entries/${name}.d.mts`, `export * from './${name}.js';\n${rest}`);
  }
  return types;
}
