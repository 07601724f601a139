import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { CURVES } from '../../ts/tools/curves.ts';
import { app, expectEverything, NODE_CURRENT, run, runtimeFile } from './support.ts';
import { runInWorkerd, wasmFilesIn } from './workerd.ts';

it('runs in workerd, bundled by esbuild', async () => {
  const outdir = join(app, 'out/workerd');
  await build({
    entryPoints: [join(app, 'workerd.js')],
    outdir,
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
  });
  await expectEverything(await runInWorkerd(outdir), 'wasm-simd');
});

// workerd stands in for Vercel's runtime, which forbids the same. deployment.test.ts has Next's own.
it("runs with the edge-light condition, on modules imported as '.wasm?module'", async () => {
  const outdir = join(app, 'out/edge-light');
  const imported = [];
  const asModule = ({ path, resolveDir }) => {
    imported.push(path);
    return { path: join(resolveDir, path.replace('?module', '')) };
  };
  await build({
    entryPoints: [join(app, 'workerd.js')],
    outdir,
    bundle: true,
    format: 'esm',
    conditions: ['edge-light', 'worker', 'browser', 'module'],
    // As in Next.js's sandbox.
    banner: { js: "globalThis.process = { getBuiltinModule() { throw new Error('a stub'); } };" },
    loader: { '.wasm': 'copy' },
    plugins: [
      { name: 'edge', setup: (on) => on.onResolve({ filter: /\.wasm\?module$/ }, asModule) },
    ],
  });
  expect(imported).toHaveLength(wasmFilesIn(outdir).length);
  await expectEverything(await runInWorkerd(outdir), 'wasm-simd');
});

describe.runIf(NODE_CURRENT)('Wrangler', () => {
  /** The folder of what it would upload. A dry run asks nothing of Cloudflare. */
  async function bundle(name: string, script: string) {
    const cwd = join(app, 'out', name);
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, 'workerd.js'), script);
    const config = { name, main: 'workerd.js', compatibility_date: '2025-01-01' };
    writeFileSync(join(cwd, 'wrangler.json'), JSON.stringify(config));
    const env = {
      WRANGLER_SEND_METRICS: 'false',
      WRANGLER_SEND_ERROR_REPORTS: 'false',
      // The banner is what looks for updates.
      WRANGLER_HIDE_BANNER: 'true',
      DO_NOT_TRACK: '1',
      HOME: cwd,
      XDG_CONFIG_HOME: cwd,
    };
    const args = ['deploy', '--dry-run', '--outdir', 'upload'];
    await run(NODE_CURRENT, [runtimeFile('wrangler/bin/wrangler.js'), ...args], { cwd, env });
    return join(cwd, 'upload');
  }

  const usingK283 = (from: string) => `import { k283 } from '${from}';
    export default { fetch: () => new Response(k283.keygen().publicKey) };`;

  it('builds a Worker in which every entry works', async () => {
    const upload = await bundle('everything', "export { default } from '../../workerd.js';");
    await expectEverything(await runInWorkerd(upload), 'wasm-simd');
  });

  it("uploads one module for a curve's own entry", async () => {
    const upload = await bundle('one-curve', usingK283('binary-curves/k283'));
    expect(wasmFilesIn(upload)).toEqual([expect.stringContaining('sect283k1.simd')]);
  });

  // It collects a module when it resolves the import, before anything is shaken out.
  it("uploads every curve's module for the root entry, as the docs warn", async () => {
    const upload = await bundle('root', usingK283('binary-curves'));
    expect(wasmFilesIn(upload)).toHaveLength(CURVES.length);
  });
});
