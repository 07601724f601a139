// examples/chat, as a user starts it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buildSync } from 'esbuild';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { run } from '../../ts/tools/system/programs.ts';
import { ROOT } from '../support/tools.ts';
import { NO_CHROMIUM, usePages } from './support.ts';

const EXAMPLE = join(ROOT, 'examples/chat');
const SERVER = join(EXAMPLE, 'server.mjs');
const folder = mkdtempSync(join(tmpdir(), 'chat-'));
const settings = (PORT = '0', key = 'identity.pem') => ({ PORT, IDENTITY: join(folder, key) });

afterAll(() => rmSync(folder, { recursive: true }));

async function startServer(env = settings()) {
  const options = { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'inherit'] };
  const child = spawn(process.execPath, [SERVER], options);
  const stop = async () => child.kill() && once(child, 'exit');
  onTestFinished(stop);
  for await (const url of createInterface(child.stdout)) {
    if (url.startsWith('http')) return { url, port: new URL(url).port, stop };
  }
  throw new Error('The server did not start');
}

async function enter(page, button: string, passphrase = 'right') {
  await page.getByLabel('Passphrase').fill(passphrase);
  await page.getByRole('button', { name: button }).click();
}

const showing = (page, text: string | RegExp) => page.getByText(text).last().textContent();

async function say(page, line: string) {
  await page.getByLabel('Message').fill(line);
  await page.getByRole('button', { name: 'Send' }).click();
  return showing(page, `: ${line}`);
}

it('a taken port and a missing bundle get a plain message', async () => {
  const { port } = await startServer();
  expect(statSync(settings().IDENTITY).mode & 0o777).toBe(0o600);
  expect(await run(process.execPath, [SERVER], { env: settings(port) })).toMatchObject({
    status: 1,
    stderr: `Port ${port} is taken: set PORT to another.\n`,
  });

  const copy = join(folder, 'without-esbuild');
  cpSync(EXAMPLE, copy, { recursive: true });
  mkdirSync(join(copy, 'node_modules'));
  symlinkSync(ROOT, join(copy, 'node_modules/binary-curves'));
  symlinkSync(join(ROOT, 'node_modules/ws'), join(copy, 'node_modules/ws'));
  expect(
    await run(process.execPath, [join(copy, 'server.mjs')], { env: settings() }),
  ).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^The page's bundle could not be built.*'esbuild'.*\n$/),
  });
});

describe.skipIf(NO_CHROMIUM)('in Chromium', () => {
  const openPage = usePages();

  it('two pages chat in secret, and keep their names through a reload and a restart', async () => {
    const server = await startServer();
    const allow = /WebSocket connection/;
    const [one, two] = [
      await openPage(server.url, { allow }),
      await openPage(server.url, { allow }),
    ];
    const frames = [];
    one.on('websocket', (socket) => socket.on('framesent', ({ payload }) => frames.push(payload)));
    for (const page of [two, one]) {
      await enter(page, 'Create');
      await showing(page, 'joined');
    }
    const line = await say(one, '<b>hello</b>');
    expect(line).toMatch(/^[0-9a-f]{16}: <b>hello<\/b>$/);
    expect(await showing(two, 'hello')).toBe(line);
    expect(frames).toHaveLength(3);
    expect(Buffer.concat(frames).includes('hello')).toBe(false);

    await one.reload();
    await enter(one, 'Unlock', 'wrong');
    await showing(one, /passphrase.*wrong|wrong.*passphrase/i);
    await enter(one, 'Unlock');
    expect(await say(one, 'reloaded')).toBe(`${line.slice(0, 16)}: reloaded`);

    await server.stop();
    await showing(one, 'Reconnecting');
    const restarted = await startServer(settings(server.port));
    expect(await say(one, 'restarted')).toBe(`${line.slice(0, 16)}: restarted`);

    await restarted.stop();
    await startServer(settings(server.port, 'stranger.pem'));
    await showing(one, "does not accept the peer's key");
  });

  it('of two tabs only one creates the identity, and cleared storage is an error', async () => {
    const { url } = await startServer();
    const entryPoints = [join(EXAMPLE, 'vault.mjs')];
    const [{ text }] = buildSync({
      entryPoints,
      bundle: true,
      write: false,
      globalName: 'vault',
    }).outputFiles;
    const tabs = [await openPage(url)];
    tabs.push(await tabs[0].context().newPage());
    await tabs[1].goto(url);
    for (const tab of tabs) await tab.evaluate(`${text}; globalThis.vault = vault`);
    const inBoth = (call) =>
      Promise.all(tabs.map((tab) => tab.evaluate(`vault.${call}('right').then(String, String)`)));
    for (let round = 0; round < 3; round++) {
      for (const outcome of await inBoth('unlockKey')) expect(outcome).toMatch(/has no identity/);
      const [key, refusal] = (await inBoth('createKey')).sort();
      expect(key).toMatch(/^(\d+,){31}\d+$/);
      expect(refusal).toMatch(/has an identity already/);
      expect(await inBoth('unlockKey')).toEqual([key, key]);
      await tabs[0].evaluate(
        "new Promise((done) => (indexedDB.deleteDatabase('vault').onsuccess = () => done()))",
      );
    }
  });

  it("the policy needs its 'wasm-unsafe-eval', and the page says so", async () => {
    const { url } = await startServer();
    const page = await openPage(url, { allow: /WebAssembly/ });
    await page.route(url, async (route) => {
      const response = await route.fetch();
      const policy = response
        .headers()
        ['content-security-policy'].replace("'wasm-unsafe-eval'", '');
      const headers = { 'content-type': 'text/html', 'content-security-policy': policy };
      await route.fulfill({ response, headers });
    });
    await page.reload();
    await enter(page, 'Create');
    await showing(page, "needs 'wasm-unsafe-eval'");
  });
});
