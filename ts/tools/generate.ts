// Writes every generated file, or with --check reports those that differ.
//   npm run generate -- [--check] [--emitter NAME] [CURVE...]
// An emitter is a module in emit/ that exports `emit(curve)`, `emitOnce(curves)` or both.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { GENERATED_C } from './build/generated-folders.ts';
import { ROOT } from './build/paths.ts';
import { CURVES } from './curves.ts';
import type { Files } from './emit/c.ts';
import { CurveModel } from './model/curve.ts';

interface Emitter {
  emit?: (curve: CurveModel) => Files;
  emitOnce?: (curves: readonly CurveModel[]) => Files;
}

const { values: options, positionals: names } = parseArgs({
  options: { check: { type: 'boolean' }, emitter: { type: 'string' } },
  allowPositionals: true,
});
const all = CURVES.map((spec) => new CurveModel(spec));
const chosen = all.filter(({ spec }) => names.length === 0 || names.includes(spec.name));
if (chosen.length < names.length) throw new Error(`not all in the curve list: ${names.join(', ')}`);

const modules = options.emitter
  ? [`${options.emitter}.ts`]
  : readdirSync(join(import.meta.dirname, 'emit')).filter((name) => name.endsWith('.ts'));
const files: Files = {};
for (const name of modules) {
  const { emit, emitOnce }: Emitter = await import(`./emit/${name}`);
  for (const emitted of [emitOnce?.(all), ...chosen.map((curve) => emit?.(curve))]) {
    for (const [path, text] of Object.entries(emitted ?? {})) {
      // Such as two polynomials of one degree, which would share a field's folder.
      if ((files[path] ?? text) !== text) throw new Error(`two curves disagree about ${path}`);
      files[path] = text;
    }
  }
}

const problems: string[] = [];
for (const [path, text] of Object.entries(files)) {
  const file = join(ROOT, path);
  if (existsSync(file) && readFileSync(file, 'utf8') === text) continue;
  if (options.check) {
    problems.push(`${path} is out of date: run npm run generate`);
  } else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}
if (!options.emitter && names.length === 0) {
  for (const folder of [GENERATED_C, 'ts/src/generated', 'ts/src/curve/generated']) {
    for (const name of readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })) {
      const path = `${folder}/${name.replaceAll('\\', '/')}`;
      if (extname(name) && !(path in files)) problems.push(`no emitter writes ${path}`);
    }
  }
}
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
else console.log(`${Object.keys(files).length} generated files are up to date`);
