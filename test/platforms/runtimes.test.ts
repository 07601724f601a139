import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  app,
  BUN,
  DENO,
  expectEverything,
  NATIVE,
  NODE_CURRENT,
  reportOf,
  run,
  runtimeFile,
} from './support.ts';

describe.each([
  ['this Node', process.execPath],
  ['the current Node (NODE_CURRENT)', NODE_CURRENT],
])('%s', (_, node) => {
  it.runIf(node).each(['print.js', 'require.cjs'])('runs %s on the addon', async (script) => {
    await expectEverything(await reportOf(node, [script]), NATIVE);
  });

  it.runIf(node)('gives require and import one instance, and copies know each other', async () => {
    const { differing, pairs } = await reportOf(node, ['instances.js']);
    expect(differing).toEqual([]);
    expect(pairs).toHaveLength(16);
    expect(pairs.filter(({ isSameCurve }) => isSameCurve)).toHaveLength(4);
    const expected = { signature: pairs[0].signature, knowsError: true };
    expect(pairs).toMatchObject(Array(16).fill(expected));
  });

  it.runIf(node)('runs on the addon in several workers at once', async () => {
    const reports = await reportOf(node, ['threads.js']);
    expect(reports).toHaveLength(4);
    for (const report of reports) await expectEverything(report, NATIVE);
  });

  it.runIf(node)('runs on wasm under --no-addons', async () => {
    await expectEverything(await reportOf(node, ['--no-addons', 'print.js']), 'wasm-simd');
  });
});

it.runIf(NODE_CURRENT)('runs on wasm under the permission model of the current Node', async () => {
  const flags = ['--permission', `--allow-fs-read=${app}`];
  await expectEverything(await reportOf(NODE_CURRENT, [...flags, 'print.js']), 'wasm-simd');
});

it.each(['print.js', 'require.cjs'])('runs %s in Bun, on the addon', async (script) => {
  await expectEverything(await reportOf(BUN, ['--no-install', script]), NATIVE);
});

it('runs in Deno with no permissions', async () => {
  const env = { DENO_NO_UPDATE_CHECK: '1', DENO_DIR: join(app, '.deno') };
  const args = ['run', '--no-prompt', '--cached-only', 'print.js'];
  await expectEverything(await reportOf(DENO, args, { env }), 'wasm-simd');
});

it('runs in Vitest with jsdom', async () => {
  const args = [runtimeFile('vitest/vitest.mjs'), 'run', '--globals', '--environment=jsdom'];
  await run(process.execPath, [...args, 'jsdom.spec.js']);
  await expectEverything(JSON.parse(readFileSync(join(app, 'jsdom-report.json'), 'utf8')), NATIVE);
});
