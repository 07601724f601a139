// The copies that hold the dependencies too, which are ES modules found by their packages' names:
// dist/cdn for a page with no bundler, and dist/cjs for a loader that cannot require an ES module.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Metafile, transform } from 'esbuild';
import { ROOT } from '../build/paths.ts';
import { ENTRIES } from './entries.ts';
import { type BundleOptions, bundle, leaveOutWasm, type Modules, withWasm } from './modules.ts';

/** The licence of each package that went into a bundle. */
function licences({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].sort().map((folder) => {
    const read = (file: string) => readFileSync(join(ROOT, folder, file), 'utf8');
    const { name, version } = JSON.parse(read('package.json'));
    const file = readdirSync(join(ROOT, folder)).find((each) => /^licen[cs]e/i.test(each));
    if (!file) throw new Error(`${name} has no licence file to ship with its code`);
    return `${name} ${version}\n\n${read(file).trim()}\n`;
  });
  return ['This folder holds code of these packages.\n', ...notices].join('\n\n');
}

/** NAME.js for each entry, beside the chunks that they share. */
async function bundleEntries(modules: Modules, options: BundleOptions): Promise<Modules> {
  const entries: [string, string][] = [['index', 'index.js'], ...ENTRIES];
  const { outputs, metafile } = await bundle(modules, {
    ...options,
    entryPoints: entries.map(([name, path]) => ({ in: path, out: name })),
    splitting: true,
    target: 'es2022',
    legalComments: 'none',
  });
  return outputs.set('LICENSES.txt', licences(metafile));
}

export function bundleForCdn(web: Modules): Promise<Modules> {
  return bundleEntries(web, { leaveOut: leaveOutWasm, minify: true });
}

/** `module.require` is out of the sight of bundlers, which have no use for this folder. */
const FALLBACK = `// Where \`require\` refuses an ES module, as in Jest, an entry's copy in this folder stands in.
module.exports = (error, entry) => {
  if (error?.code !== 'ERR_REQUIRE_ESM' && error?.name !== 'SyntaxError') throw error;
  const self = module;
  return self.require(\`./\${entry}.js\`);
};
`;

export async function bundleAsCommonJs(node: Modules): Promise<Modules> {
  const modules = withWasm(
    node,
    (name) => `import { readInlineWasm } from '../_/host/commonjs/read-wasm.js';
      export default () => readInlineWasm('${name}');`,
  );
  const outputs = await bundleEntries(modules, { inject: ['host/commonjs/jsdom-globals.js'] });
  // esbuild splits only ES modules.
  const options = { format: 'cjs', define: { 'import.meta.dirname': '__dirname' } } as const;
  const scripts = [...outputs].filter(([path]) => path.endsWith('.js'));
  await Promise.all(
    scripts.map(async ([path, text]) => {
      outputs.set(path, `'use strict';\n${(await transform(text, options)).code}`);
    }),
  );
  return outputs.set('fallback.js', FALLBACK).set('package.json', '{ "type": "commonjs" }\n');
}
