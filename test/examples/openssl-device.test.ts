import { expect, it } from 'vitest';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { hasTool } from '../support/tools.ts';

it.skipIf(!hasTool('openssl')).each([
  ['sect283k1', []],
  ['sect163k1', ['K-163']],
])('agrees with openssl on %s', async (name, args) => {
  const { stdout } = await runToEnd(process.execPath, [
    'examples/openssl-device/main.mjs',
    ...args,
  ]);
  expect(stdout).toBe(`Both sides have the same 32-byte key on ${name}\n`);
});
