// Runs each test/core/c/*.c, which passes by exiting with 0. Comment lines in it say how:
//   // curves: gls254 sect283k1     names, families, sect or all
//   // archs: portable pclmul       optional; the default is every one that this CPU runs
//   // flags: -DNAME                optional

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { coreFlags, runnableArchs } from '../../ts/tools/build/archs.ts';
import { compile, HOST_COMPILER, link } from '../../ts/tools/build/compile.ts';
import { selectArchs, selectCurves } from '../../ts/tools/build/plan.ts';
import { run } from '../../ts/tools/system/programs.ts';
import { hasTool, ROOT } from '../support/tools.ts';

const hasCompiler = Boolean(process.env.CC) || hasTool(HOST_COMPILER);
const runnable = hasCompiler ? await runnableArchs() : [];
const files = readdirSync(join(ROOT, 'test/core/c')).filter((name) => name.endsWith('.c'));

describe.concurrent.each(files)('%s', (file) => {
  const source = `test/core/c/${file}`;
  const text = readFileSync(join(ROOT, source), 'utf8');
  const setting = (name: string) => new RegExp(`^// ${name}: (.*)$`, 'm').exec(text)?.[1] ?? '';
  if (!setting('curves')) throw new Error(`${source} has no "// curves:" line`);

  const curves = selectCurves(setting('curves')).filter((name) => selectCurves().includes(name));
  const archs = selectArchs(setting('archs')).filter((arch) => selectArchs().includes(arch));
  const cases = curves.flatMap((curve) =>
    archs
      .filter((arch) => runnable.includes(arch))
      .map((arch) => [curve, arch.name, arch] as const),
  );
  if (cases.length === 0) it.skip('has no curve and arch to run on here');

  it.each(cases)('%s %s', async (curve, _, arch) => {
    const extra = setting('flags').split(' ').filter(Boolean);
    const flags = [
      ...coreFlags(curve, arch),
      '-DBC_UNIT=bc_unit',
      '-Wno-unused-function',
      ...extra,
    ];
    const program = await link({ inputs: [await compile({ source, flags })], flags: extra });
    const { status, stdout, stderr } = await run(program);
    expect(status, stdout + stderr).toBe(0);
  });
});
