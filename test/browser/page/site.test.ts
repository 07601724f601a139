// The static site, on a plain host: under a path, with no API and no isolation.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CONTENT_TYPES, type Loopback, serve } from '../../../ts/tools/system/loopback.ts';
import { ROOT } from '../../support/tools.ts';
import { NO_CHROMIUM, usePages } from '../support.ts';
import { hurry } from './hurry.ts';
import { barNames, converse, expectChatExample, runBenchmark, verdict } from './support.ts';

function run(script: string, ...args: string[]): string {
  return execFileSync(process.execPath, ['--import', 'tsx', script, ...args], {
    cwd: ROOT,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

describe.skipIf(NO_CHROMIUM)('the static site', () => {
  const open = usePages();
  let folder: string;
  let origin: string;
  let host: Loopback;
  async function respond({ url }, response) {
    const file =
      /^\/(demo|strict)\//.test(url) &&
      (await readFile(join(folder, basename(url))).catch(() => false));
    if (url.startsWith('/strict/'))
      response.setHeader('content-security-policy', "script-src 'self'");
    response
      .writeHead(file ? 200 : 404, { 'content-type': CONTENT_TYPES[extname(url)] ?? '' })
      .end(file || '');
  }
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'site-'));
    run('bench/page/build.ts', '--out', folder);
    host = await serve(respond);
    origin = new URL(host.url).origin;
  });
  afterAll(async () => {
    await host.close();
    rmSync(folder, { recursive: true, force: true });
  });

  it('exchanges keys within the page, and says so', async () => {
    const page = await open(`${origin}/demo/index.html`);
    expect(await converse(page, 'hello')).toBe('I decrypted “hello”');
    expect(await page.getByText('both parties run in this page').isVisible()).toBe(true);
    expect(await page.innerText('footer')).not.toContain('server');
    await page.getByLabel('Play the man in the middle').check();
    await verdict(page, 'Caught');
  });

  it('links to the chat example', async () => {
    await expectChatExample(await open(`${origin}/demo/index.html`));
  });

  it('shows a file’s native bars as another machine’s', async () => {
    const report = JSON.parse(
      run('bench/cli.ts', '--json', '--curve=b163', '--filter=r2/shared', '--seconds=0.1'),
    );
    report.node.machine = 'a <i>distant</i> machine';
    const page = await open(`${origin}/demo/index.html`);
    const load = (text: string) =>
      page.setInputFiles('#file', {
        name: 'saved.json',
        mimeType: 'application/json',
        buffer: Buffer.from(text),
      });

    await load('{"results": 1}');
    await page.getByText('it was not written by').waitFor();
    await load(JSON.stringify(report));
    await page.getByText('it holds results for B-163, and the chosen benchmark is').waitFor();

    expect(await page.evaluate('crossOriginIsolated')).toBe(false);
    await page.evaluate(hurry);
    await runBenchmark(page, 'B-163');
    expect(await barNames(page)).not.toContain('B-163, native');
    await load(JSON.stringify(report));
    await page.getByText('The hollow bars were not measured here').waitFor();
    expect(await page.textContent('#file-notice')).toContain('a <i>distant</i> machine');
    expect((await barNames(page)).filter((name) => name.startsWith('B-163'))).toEqual([
      'B-163, native (from file)',
      'B-163, wasm in Node (from file)',
      'B-163, wasm in this browser',
      'B-163, node:crypto (from file)',
    ]);
    expect(await page.textContent('#ratios')).not.toContain('our native code');
    const browserRow = page.locator('#tables tr', { hasText: /wasm-simd\s*Chromium/ });
    expect(await browserRow.locator('td').last().textContent()).toBe('');

    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download JSON' }).click();
    const saved = JSON.parse(readFileSync(await (await download).path(), 'utf8'));
    expect(Object.keys(saved)).toEqual(['format', 'suite', 'browser']);
  });

  it('names the fix where a policy blocks WebAssembly', async () => {
    const page = await open(`${origin}/strict/index.html`, { allow: /WebAssembly/ });
    await page.getByText('WebAssembly is blocked').waitFor();
    expect(await page.textContent('#obstacle')).toContain("'wasm-unsafe-eval'");
    expect(await page.getByRole('button', { name: 'Run benchmark' }).isDisabled()).toBe(true);
  });
});
