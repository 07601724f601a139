// Runs the example beside an unpacked tarball of the last build, outside the checkout.
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { BACKENDS, isBuilt } from '../support/curves.ts';
import { ROOT } from '../support/tools.ts';

const cwd = mkdtempSync(join(tmpdir(), 'binary-curves-'));
afterAll(() => rmSync(cwd, { recursive: true }));

async function runExample(...flags) {
  const { stdout } = await runToEnd(process.execPath, [...flags, 'main.mjs'], { cwd });
  return { stdout, timed: stdout.match(/^\S+(?= +\d+\.\d µs$)/gm) };
}

describe.runIf(isBuilt('gls254') && BACKENDS.includes('wasm-simd'))('native-vs-wasm', () => {
  beforeAll(async () => {
    const installed = join(cwd, 'node_modules/binary-curves');
    mkdirSync(installed, { recursive: true });
    const pack = ['pack', '--silent', '--ignore-scripts', '--pack-destination', cwd];
    const tarball = (await runToEnd('npm', pack)).stdout.trim();
    await runToEnd('tar', ['-xf', tarball, '--strip-components=1', '-C', installed], { cwd });
    cpSync(join(ROOT, 'examples/native-vs-wasm'), cwd, { recursive: true });
  });

  it('times every backend of the root entry', async () => {
    const { timed } = await runExample();
    expect(timed.sort()).toEqual(BACKENDS.filter((name) => name !== 'wasm-scalar').sort());
  });

  it('says why there is no addon', async () => {
    const { stdout, timed } = await runExample('--no-addons');
    expect(timed).toEqual(['wasm-simd']);
    expect(stdout).toMatch(/^No native backend: There is no addon/m);
  });
});
