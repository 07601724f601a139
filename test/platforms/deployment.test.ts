// Deployments that keep only the files that a tracer finds.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodeFileTrace } from '@vercel/nft';
import { beforeAll, describe, expect, it } from 'vitest';
import { serve } from '../../ts/tools/system/loopback.ts';
import { app, expectEverything, FULL, NATIVE, reportOf, run, scratch, tarball } from './support.ts';

it.each(['print.js', 'require.cjs'])("%s keeps the addon under Vercel's tracer", async (script) => {
  const { fileList } = await nodeFileTrace([join(app, script)], { base: app, processCwd: app });
  const cwd = join(scratch, `traced-${script}`);
  for (const path of fileList) cpSync(join(app, path), join(cwd, path));
  await expectEverything(await reportOf(process.execPath, [script], { cwd }), NATIVE);
});

async function freePort(): Promise<number> {
  const { server, close } = await serve(() => {});
  const { port } = server.address();
  await close();
  return port;
}

/** The answers of a standalone server's two routes. */
async function ask(cwd: string) {
  const port = await freePort();
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1', HOSTNAME: '127.0.0.1', PORT: port };
  const stdio = ['ignore', 'ignore', 'inherit'];
  const server = spawn(process.execPath, ['server.js'], { cwd, env, stdio });
  const get = (route: string) => fetch(`http://127.0.0.1:${port}/${route}`);
  try {
    await expect.poll(() => get('node').then(({ ok }) => ok), { timeout: 60_000 }).toBe(true);
    return { node: await (await get('node')).json(), edge: await (await get('edge')).json() };
  } finally {
    if (server.kill()) await once(server, 'exit');
  }
}

describe.runIf(FULL)("Next.js with output: 'standalone' (PLATFORMS=full)", () => {
  const cwd = join(scratch, 'next');

  beforeAll(async () => {
    cpSync(join(import.meta.dirname, 'next'), cwd, { recursive: true });
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline'];
    await run('npm', ['install', ...flags, tarball], { cwd });
    mkdirSync(join(cwd, 'fixtures'));
    for (const name of ['answer', 'app', 'cases', 'entries', 'use-all']) {
      cpSync(join(app, `${name}.js`), join(cwd, `fixtures/${name}.js`));
    }
  });

  it.each([
    ['turbopack', ['binary-curves'], NATIVE],
    ['turbopack', [], 'wasm-simd'],
    ['webpack', ['binary-curves'], NATIVE],
  ])(
    'built by %s with %j external, runs on %s, and on wasm at the edge',
    async (bundler, serverExternalPackages, backend) => {
      const config = { output: 'standalone', serverExternalPackages };
      writeFileSync(join(cwd, 'next.config.mjs'), `export default ${JSON.stringify(config)};`);
      const args = ['node_modules/next/dist/bin/next', 'build', `--${bundler}`];
      const env = { NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' };
      const { stdout, stderr } = await run(process.execPath, args, { cwd, env });
      expect(stdout + stderr).not.toContain('binary-curves/dist');

      // Out of reach of the project's node_modules.
      const deployed = join(scratch, `next-${bundler}-${backend}`);
      cpSync(join(cwd, '.next/standalone'), deployed, { recursive: true, verbatimSymlinks: true });
      rmSync(join(cwd, '.next'), { recursive: true });
      const { node, edge } = await ask(deployed);
      await expectEverything(node, backend);
      await expectEverything(edge, 'wasm-simd');
    },
    900_000,
  );
});
