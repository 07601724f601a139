import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { run } from '../../ts/tools/system/programs.ts';
import { hasTool } from '../support/tools.ts';

const out = mkdtempSync(join(tmpdir(), 'c-core-'));
afterAll(() => rmSync(out, { recursive: true }));

const make = (...settings) =>
  run('make', ['-s', '-C', 'examples/c-core', `OUT=${out}`, ...settings]);

describe.runIf(hasTool('make') && hasTool('cc'))('the core in a C program', () => {
  it.each([
    ['gls254', []],
    ['sect163k1', ['CURVE=sect163k1']],
  ])('builds with no warning, and agrees on %s', async (curve, settings) => {
    expect(await make(...settings)).toMatchObject({
      status: 0,
      stdout: `${curve}: both sides have the same key\n`,
      stderr: '',
    });
  });

  it('names a curve that does not exist', async () => {
    expect((await make('CURVE=k284')).stderr).toContain('There is no curve k284');
  });
});
