// The direction of imports in ts/src, as docs/architecture.md draws it, and between the test suites.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../support/tools.ts';

/** A folder may use itself and those after it. */
const LAYERS = {
  'ts/src': [
    'entries',
    'adapters',
    'protocols',
    'keys',
    'algorithms',
    'curve',
    'engine',
    'host',
    'base',
    'generated',
  ],
  test: [
    'release',
    'platforms',
    'evidence',
    'browser',
    'examples',
    'core',
    'api',
    'tools',
    'support',
    'vectors',
  ],
};

function scriptsIn(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : scriptsIn(path);
    return /(?<!\.d)\.[cm]?[jt]s$/.test(path) ? [path] : [];
  });
}

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

describe.each(Object.entries(LAYERS))('in %s', (root, layers) => {
  const files = scriptsIn(root);
  const layerOf = (path) => layers.indexOf(posix.relative(root, path).split('/')[0]);

  function upwardImports(path, text) {
    return Array.from(text.matchAll(/(?:from |import\(?\s*)'(\.[^']*)'/g), ([, specifier]) =>
      posix.join(posix.dirname(path), specifier),
    ).filter((target) => target.startsWith(`${root}/`) && layerOf(target) < layerOf(path));
  }

  it('every module lies in a layer', () => {
    expect(files.length).toBeGreaterThan(layers.length);
    expect(files.filter((path) => layerOf(path) < 0)).toEqual([]);
  });

  it('no module imports from a layer above its own', () => {
    const [upper, lower] = layers;
    const planted = `import type { A } from ${`'../${upper}/a.ts'`};`;
    expect(upwardImports(`${root}/${lower}/b.ts`, planted)).toEqual([`${root}/${upper}/a.ts`]);
    const found = files.flatMap((path) =>
      upwardImports(path, read(path)).map((to) => `${path} → ${to}`),
    );
    expect(found).toEqual([]);
  });
});

it('an entry only exports what other modules define', () => {
  const entries = scriptsIn('ts/src/entries');
  const rest = (path) =>
    read(path)
      .replace(/^\/\/.*|^export [^;]* from '[^']*';/gm, '')
      .trim();
  expect(entries).toContain('ts/src/entries/index.ts');
  expect(entries.filter(rest)).toEqual([]);
});
