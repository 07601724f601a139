// The direction of imports in ts/src, as docs/architecture.md draws it.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/tools.ts';

/** A folder may use itself and those after it. */
const LAYERS = [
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
];

const SOURCE = join(ROOT, 'ts/src');
const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /(?<!\.d)\.ts$/.test(path));

const read = (path) => readFileSync(join(SOURCE, path), 'utf8');
const layerOf = (path) => LAYERS.indexOf(path.split('/')[0]);

function upwardImports(path, text) {
  return Array.from(text.matchAll(/(?:from |import\(?\s*)'(\.[^']*)'/g), ([, specifier]) =>
    posix.join(posix.dirname(path), specifier),
  ).filter((target) => layerOf(target) < layerOf(path));
}

it('every module lies in a layer', () => {
  expect(files).toContain('curve/curve.ts');
  expect(files.filter((path) => layerOf(path) < 0)).toEqual([]);
});

it('no module imports from a layer above its own', () => {
  const planted = "import type { Key } from '../keys/key.ts';";
  expect(upwardImports('base/types.ts', planted)).toEqual(['keys/key.ts']);
  const found = files.flatMap((path) =>
    upwardImports(path, read(path)).map((to) => `${path} → ${to}`),
  );
  expect(found).toEqual([]);
});

it('an entry only exports what other modules define', () => {
  const entries = files.filter((path) => path.startsWith('entries/'));
  const rest = (path) =>
    read(path)
      .replace(/^\/\/.*|^export [^;]* from '[^']*';/gm, '')
      .trim();
  expect(entries).toContain('entries/index.ts');
  expect(entries.filter(rest)).toEqual([]);
});
