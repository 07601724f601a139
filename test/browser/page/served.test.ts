// The page as `npm run page` serves it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { gls254 } from 'binary-curves';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parseNodeRun } from '../../../bench/report/report.ts';
import { toHex } from '../../support/bytes.ts';
import { ROOT } from '../../support/tools.ts';
import { generated } from '../../support/vectors.ts';
import { NO_CHROMIUM, usePages } from '../support.ts';
import { hurry } from './hurry.ts';
import {
  barNames,
  converse,
  expectChatExample,
  paintedPixels,
  runBenchmark,
  verdict,
} from './support.ts';

describe.skipIf(NO_CHROMIUM)('the served page', () => {
  const open = usePages();
  let server: ReturnType<typeof spawn>;
  let url: string;
  beforeAll(async () => {
    const args = ['--import', 'tsx', 'bench/page/serve.ts', '--port', '0'];
    server = spawn(process.execPath, args, { cwd: ROOT, stdio: ['ignore', 'pipe', 'inherit'] });
    const [printed] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(printed));
  });
  afterAll(() => void server?.kill());

  it.each([
    ['GLS-254', gls254.backend(), 33],
    ['K-283', `OpenSSL ${process.versions.openssl}`, 37],
  ])('exchanges keys and a message on %s with %s', async (curve, implementation, keyBytes) => {
    const page = await open(url);
    await page.getByLabel('Curve', { exact: true }).selectOption({ label: curve });
    const typed = '<img src=x onerror=alert(1)> grüße 🔑';
    const sent = page.waitForRequest('**/api/message');
    expect(await converse(page, typed)).toBe(`I decrypted “${typed}”`);
    expect((await sent).postData()).not.toContain('img');
    expect(await page.locator('#log img').count()).toBe(0);

    expect(await page.textContent('#own-backend')).toBe('wasm-simd');
    expect(await page.textContent('#peer-backend')).toBe(implementation);
    expect(await page.textContent('#own-key')).toHaveLength(2 * keyBytes);
    expect(await page.inputValue('#peer-key')).toHaveLength(2 * keyBytes);
    const fingerprint = await page.textContent('#own-fingerprint');
    expect(fingerprint).toMatch(/^([0-9a-f]{4} ?){4}$/);
    expect(await page.textContent('#peer-fingerprint')).toBe(fingerprint);
  });

  it('links to the chat example', async () => {
    await expectChatExample(await open(url));
  });

  it('refuses a corrupted or pasted key with its reason, and recovers', async () => {
    const page = await open(url);
    const send = page.getByRole('button', { name: 'Encrypt and send' });
    const press = (name) => () => page.getByRole('button', { name }).click();
    const paste = (text) => () => page.fill('#peer-key', text);
    const offCurve = generated('gls254').invalidPublicKeys.find((v) => v.reason === 'not-on-curve');
    await verdict(page, 'The fingerprints match');
    for (const [tamper, outcome] of [
      [press('Flip a bit'), 'Refused: '],
      [press('Drop a byte'), 'Refused: length'],
      [press('Point of order 2'), 'Refused: not-in-subgroup'],
      [press('Someone else’s key'), 'Caught: the signature fails'],
      [paste(offCurve.key.toUpperCase().replace(/..(?!$)/g, '$&:')), 'Refused: not-on-curve'],
      [paste(toHex(gls254.keygen().publicKey)), 'Caught: the signature fails'],
      [paste('<b>no</b>'), 'Not a key'],
    ] as const) {
      await tamper();
      await verdict(page, outcome);
      expect(await send.isDisabled()).toBe(true);
      await press('Restore')();
      await verdict(page, 'The fingerprints match');
    }
    expect(await converse(page, 'again')).toBe('I decrypted “again”');
  });

  it('stops a benchmark, then fills the chart with both sides, on a phone too', async () => {
    const page = await open(url);
    expect(await page.evaluate('crossOriginIsolated')).toBe(true);
    const started = page.waitForEvent('worker');
    await page.getByLabel('What to measure').selectOption('All 15 curves');
    await page.getByRole('button', { name: 'Run benchmark' }).press('Enter');
    const closed = (await started).waitForEvent('close');
    await page.keyboard.press('Enter');
    await Promise.all([closed, page.getByText('Stopped').waitFor()]);

    await page.evaluate(hurry);
    await runBenchmark(page, 'GLS-254 and K-283');
    expect(await barNames(page)).toEqual(
      expect.arrayContaining([
        'K-283, native',
        'K-283, wasm in Node',
        'K-283, wasm in this browser',
        'K-283, node:crypto',
        'X25519, node:crypto',
        'X25519, WebCrypto in this browser',
        'X25519, libsodium in this browser',
        'P-256, @noble/curves in this browser',
      ]),
    );
    expect(await page.locator('#tables tbody tr').count()).toBe((await barNames(page)).length);
    expect(await page.textContent('#ratios')).toMatch(
      /native [\d.]+× as fast as K-283 in node:crypto/,
    );

    await page.getByRole('radio', { name: 'Shared secret' }).press('ArrowLeft');
    expect(await page.textContent('#view-title')).toMatch(/^First handshake/);
    expect(await barNames(page)).toEqual([
      'GLS-254, wasm in this browser',
      'K-283, wasm in this browser',
      'X25519, WebCrypto in this browser',
      'X25519, libsodium in this browser',
      'X25519, @noble/curves in this browser',
    ]);
    const signers = ['Ed25519, sodium-native', 'P-256, node:crypto'];
    const sealers = ['X25519, sodium-native', 'X25519, libsodium in this browser'];
    for (const [names, rivals] of [
      [['Derive a key'], ['X25519, WebCrypto in Node', 'X25519, WebCrypto in this browser']],
      [['Seal', 'Open', 'Seal 1 MiB', 'Open 1 MiB'], sealers],
      [
        ['Sign 1 MiB', 'Verify 1 MiB'],
        [...signers, 'P-256, WebCrypto in this browser'],
      ],
      [
        ['Sign', 'Verify'],
        [...signers, 'Ed25519, WebCrypto in this browser'],
      ],
    ]) {
      for (const name of names) {
        await page.getByRole('radio', { name, exact: true }).press('Space');
        expect(await barNames(page), name).toEqual(
          expect.arrayContaining(['GLS-254, native', 'GLS-254, wasm in this browser', ...rivals]),
        );
        expect(await page.textContent('#ratios'), name).toMatch(
          /^GLS-254, native.*GLS-254, wasm in this browser/,
        );
      }
    }

    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 340, height: 700 });
    await expect
      .poll(() => page.evaluate('document.documentElement.scrollWidth'), { timeout: 20_000 })
      .toBe(340);
    for (const series of ['native', 'node', 'browser', 'rival']) {
      await expect.poll(() => paintedPixels(page, series), { timeout: 20_000 }).toBeGreaterThan(0);
    }

    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download JSON' }).click();
    const saved = readFileSync(await (await download).path(), 'utf8');
    expect(parseNodeRun(saved).run.runtime).toBe(`Node ${process.versions.node}`);
    expect(JSON.parse(saved).browser.runtime).toMatch(/^Chromium \d+$/);
  });

  it('charts the papers’ methods, native against the browser, above the published tables', async () => {
    const page = await open(url);
    await page.evaluate(hurry);
    await runBenchmark(page, 'The papers’ methods');
    expect(await barNames(page)).toEqual(
      expect.arrayContaining([
        'ladder, native',
        'ladder, wasm in this browser',
        'halve-and-add, native',
      ]),
    );
    expect(
      await page
        .locator('#tables tr', { hasText: /^GLS ladder/ })
        .locator('th, td')
        .allTextContents(),
    ).toEqual([
      'GLS ladder',
      '70800',
      '1.00',
      expect.stringMatching(/^\d/),
      '1.00',
      expect.stringMatching(/^\d/),
      '1.00',
    ]);
    expect(await page.textContent('#tables h3')).toMatch(/^Oliveira et al.*Table 3/);

    await page.getByRole('radio', { name: 'GF(2^254)' }).press('Space');
    expect(await page.textContent('#tables h3')).toMatch(/^Oliveira et al.*Table 2/);
    expect(await page.textContent('#notes')).toMatch(/\(6\).* of Oliveira et al/);
    // By rate, the subgroup check's bar would leave no room for the others.
    expect(await page.getAttribute('#chart', 'aria-roledescription')).toContain(
      'shorter is faster',
    );
  });
});
