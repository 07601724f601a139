import { mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findProgram, run } from '../../ts/tools/system/programs.ts';

it('a release names all its missing tools before it builds anything', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'binary-curves-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(findProgram('git'), join(folder, 'git'));
  const args = ['--import', 'tsx', 'ts/tools/release.ts', '--out', folder];
  const { status, stderr } = await run(process.execPath, args, { env: { PATH: folder } });
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /^== Check the tools\n.*: 00:00:\d\d.*\nA release needs .*valgrind.*bochs/,
  );
  expect(stderr).not.toContain(' git,');
  expect(readdirSync(folder)).toEqual(['git']);
});
