import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { run } from '../../ts/tools/system/programs.ts';
import { seededBytes } from '../support/bytes.ts';
import { ROOT } from '../support/tools.ts';

const SCRIPT = join(ROOT, 'examples/encrypt-file/encrypt-file.mjs');

it('shows itself with no arguments', async () => {
  const { status, stdout } = await run(process.execPath, [SCRIPT]);
  expect([status, stdout]).toEqual([0, "Encrypted to Alice and Bob. Bob's copy is the same.\n"]);
});

it('gives the whole file to a recipient, and else nothing', async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'encrypt-file-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const failure = async (line) =>
    (await run(process.execPath, [SCRIPT, ...line.split(' ')], { cwd })).stderr;
  const plaintext = Buffer.from(seededBytes('file')(200_000));
  writeFileSync(join(cwd, 'in'), plaintext);
  for (const line of [
    'keygen a',
    'keygen b',
    'encrypt in sealed a.pub',
    'decrypt sealed out a.key',
  ]) {
    expect(await failure(line)).toBe('');
  }
  expect(readFileSync(join(cwd, 'out')).equals(plaintext)).toBe(true);

  const files = readdirSync(cwd);
  expect(await failure('decrypt sealed out a.key')).toContain('already exists');
  expect(await failure('decrypt sealed other b.key')).toContain('no identity matched');
  truncateSync(join(cwd, 'sealed'), 150_000);
  expect(await failure('decrypt sealed other a.key')).toContain('tag');
  expect(readdirSync(cwd)).toEqual(files);
});
