// The rules of docs/architecture.md that a compiler alone does not enforce, and a control for those
// that it does.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ARCHS, archNamed, coreFlags } from '../../ts/tools/build/archs.ts';
import { execute } from '../../ts/tools/build/jobs.ts';
import { findTool, ROOT } from '../support/tools.ts';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

function sourcesIn(...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(c|h|ts)$/.test(name))
      .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
  );
}

/** From the bottom up. A path belongs to the first pattern that it matches. */
const LAYERS = Object.entries({
  masks: /^native\/core\/(ct|contract|big_endian|table)\.h$/,
  architecture: /^(native\/arch|wasm\/simd128)\//,
  'field and hash': /^native\/core\/(field|hash)\//,
  scalar: /^native\/core\/scalar\//,
  curve: /^native\/core\/curve\//,
  operation: /^native\/core\/\w+\.h$/,
  unit: /^native\/core\/\w+\.c$/,
  binding: /^native\/binding\//,
  host: /^(native\/addon|wasm)\//,
  methods: /^native\/algorithms\//,
});

/** abi.h declares the units for the binding, and the statuses for those that give them. */
const layerOf = (path: string) =>
  LAYERS.findIndex(([name, pattern]) =>
    path === 'native/core/abi.h' ? name === 'curve' : pattern.test(path),
  );

it('a C file includes nothing of a layer above its own', () => {
  const folders = ['native/core', 'native/arch', 'native', ...ARCHS.map(({ folder }) => folder)];
  const sources = sourcesIn('native', 'wasm').filter((path) => !path.startsWith('native/gen/'));
  const includes = sources.flatMap((from) =>
    [...read(from).matchAll(/#include "(.+)"/g)].flatMap(([, name]) => {
      const places = [posix.dirname(from), ...folders].map((folder) => `${folder}/${name}`);
      const to = places.find((place) => sources.includes(place));
      return to ? [{ from, to }] : [];
    }),
  );
  expect(sources.filter((path) => layerOf(path) < 0)).toEqual([]);
  expect(includes).toContainEqual({ from: 'native/addon/runner.h', to: 'native/binding/block.h' });
  expect(includes.filter(({ from, to }) => layerOf(to) > layerOf(from))).toEqual([]);
});

it.each([
  [['native/arch', 'wasm/simd128', 'native/core/field', 'native/core/hash'], /CURVE_IS_/],
  [['native/core/hash'], /#include "field\//],
  [['native/core/curve', 'native/core/scalar'], /#include "(field\/\w+\/|shared\/|\w+_arch\.h)/],
  [['native/algorithms'], /#include "curve\/\w+\//],
  [['native/core', 'native/algorithms'], /intrin\.h|arm_neon\.h|wasm_simd128\.h/],
  [['ts', 'bench'], /from '[./]*\/test\//],
])('nothing in %j matches %s', (folders, forbidden) => {
  const sources = sourcesIn(...folders);
  expect(sources).not.toEqual([]);
  expect(sources.filter((path) => forbidden.test(read(path)))).toEqual([]);
});

it('field.h declares every field function that the layers above call', () => {
  const calls = (text: string) => new Set(text.match(/\b(fe4?|half|vec|poly|slice)_\w+(?=\()/g));
  const declared = calls(read('native/core/field/field.h'));
  const above = sourcesIn('native/core').filter((path) => !path.includes('/field/'));
  const text = above.map(read).join('');
  const called = [...calls(text)].filter((name) => !text.includes(`void ${name}(`));
  expect(called).toContain('fe_mul');
  expect(called.filter((name) => !declared.has(name))).toEqual([]);
});

it('every folder of native/arch but shared is a backend', () => {
  const backends = ARCHS.filter(({ cpu }) => cpu !== 'wasm').map(({ name }) => name);
  const folders = readdirSync(join(ROOT, 'native/arch')).filter((name) => !name.endsWith('.h'));
  expect(folders.sort()).toEqual([...backends, 'shared'].sort());
});

const clang = findTool('clang-19', 'clang');

describe.runIf(clang)('a backend', () => {
  /** Compiles the field alone, which calls little, over an edited copy of the portable backend. */
  function compileEdited(curve: string, file: string, edit: (text: string) => string) {
    const folder = mkdtempSync(join(tmpdir(), 'binary-curves-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const portable = archNamed('portable');
    cpSync(join(ROOT, portable.folder), folder, { recursive: true });
    writeFileSync(join(folder, file), edit(read(`${portable.folder}/${file}`)));
    const field = curve === 'gls254' ? 'gf254' : 'gf2m';
    writeFileSync(join(folder, 'main.c'), `#include "field/${field}/arch_contract.h"\n`);
    const flags = coreFlags(curve, { ...portable, folder });
    return execute(clang, [...flags, '-c', `${folder}/main.c`, '-o', `${folder}/main.o`]);
  }

  it.each([
    ['gls254', 'half.h', 'half_low'],
    ['sect283k1', 'gf2m_arch.h', 'poly_mul_words'],
  ])('for %s does not compile if its %s lacks %s', async (curve, file, name) => {
    await compileEdited(curve, file, (text) => text);
    const without = (text: string) => text.replace(`${name}(`, 'renamed(');
    await expect(compileEdited(curve, file, without)).rejects.toThrow(name);
  });

  it('does not compile if a function has another type', async () => {
    const retyped = (text: string) => text.replace('uint64_t half_low(', 'uint32_t half_low(');
    await expect(compileEdited('gls254', 'half.h', retyped)).rejects.toThrow('conflicting types');
  });
});
