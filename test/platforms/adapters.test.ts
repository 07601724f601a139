// node-compat and webcrypto in Bun and Deno, whose own crypto lacks the sect curves.
import * as node from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { expectNodeAgrees, MESSAGE } from '../support/node-calls.js';
import { ROOT } from '../support/tools.ts';
import { app, BUN, DENO, reportOf } from './support.ts';

/** Their P-256 departs from the specification, so the table is Node's, which the unit tests check. */
let table: unknown;

const isRefusal = (outcome) => String(outcome).startsWith('DOMException');

beforeAll(async () => {
  for (const name of ['node-calls.js', 'webcrypto-table.js']) {
    cpSync(join(ROOT, 'test/support', name), join(app, name));
  }
  ({ table } = await reportOf(process.execPath, ['adapters.js']));
});

it.each([
  ['Bun', BUN, ['--no-install']],
  ['Deno', DENO, ['run', '--no-prompt', '--cached-only']],
])('%s makes the calls of Node and of WebCrypto', async (_, program, flags) => {
  const env = { DENO_NO_UPDATE_CHECK: '1', DENO_DIR: join(app, '.deno') };
  const report = await reportOf(program, [...flags, 'adapters.js'], { env });
  expectNodeAgrees(expect, node, report.documented);
  const verdicts = report.piped.map(({ key, signature, verdict }) => [
    verdict,
    node.verify('sha256', Buffer.from(MESSAGE), key, Buffer.from(signature, 'hex')),
  ]);
  expect(verdicts).toEqual(Array(3).fill([true, true]));
  // A call that is not for our curves is the runtime's to refuse, with the error that it has for P-256.
  const ownRefusals = Object.entries(report.ownTable).filter(
    ([row, own]) => isRefusal(own) && isRefusal(table[row]) && report.table[row] === own,
  );
  expect(report.table).toEqual({ ...table, ...Object.fromEntries(ownRefusals) });
});
