// The benchmark's states. Workers and the server's runs give made-up figures, so nothing is timed.
import { describe, expect, it } from 'vitest';
import { NO_CHROMIUM, usePages } from '../support.ts';
import { finishWith, IN_BROWSER, IN_NODE, measuring, runOf, saved } from './made-up.ts';
import { barNames, choose, notice, runBenchmark, status, useServers } from './support.ts';

const finish = finishWith(IN_NODE);
const openTab = (page, name) => page.getByRole('radio', { name, exact: true }).press('Space');
const cardsOf = (page) => page.locator('.ratio').allTextContents();

describe.skipIf(NO_CHROMIUM)('the benchmark', () => {
  const open = usePages();

  describe('with a server', () => {
    const serve = useServers();

    async function visit({ browser = IN_BROWSER, node = IN_NODE, ...options } = {}) {
      const server = await serve(measuring(browser));
      const page = await open(server.url, { allow: /Failed to load resource/, ...options });
      await page.route('**/api/bench', finishWith(node));
      return { page };
    }

    it('shows a new run at once after a stop, which the server heeds', async () => {
      const { page } = await visit();
      await page.unroute('**/api/bench');
      await choose(page, 'All 15 curves');
      await Promise.all([page.waitForResponse('**/api/bench'), page.click('#run')]);
      await page.click('#run');
      expect(await page.textContent('#status')).toBe('Stopped');

      await choose(page, 'GLS-254');
      const answer = page.waitForResponse('**/api/bench');
      await page.click('#run');
      expect(await page.textContent('#status')).toMatch(/^(Starting|Timing)/);
      expect((await answer).status()).toBe(200);
    });

    it('says that there is no addon for the papers’ methods', async () => {
      const { page } = await visit();
      await page.route('**/api/cases', (route) =>
        route.fulfill({ json: { speed: [], papers: [{ kind: 'wasm' }] } }),
      );
      await choose(page, 'The papers’ methods');
      await page.click('#run');
      await notice(page, 'There is no addon for this platform');
      expect(await page.isVisible('#chart')).toBe(true);
    });

    it('runs once on a double click, and keeps the figures and the focus meanwhile', async () => {
      const { page } = await visit();
      await runBenchmark(page, 'GLS-254');
      const held = new Promise((hold) => page.route('**/api/bench', hold));
      await page.dblclick('#run');
      expect(await page.isVisible('#chart')).toBe(true);
      const route = await held;
      await page.getByRole('radio', { name: 'Shared secret' }).press('ArrowRight');
      await finish(route);
      await status(page, 'Done');
      expect(await page.evaluate('document.activeElement.value')).toBe('Key generation');
    });

    it('shows each choice’s own figures and duration, and marks a slowdown', async () => {
      const { page } = await visit();
      await runBenchmark(page, 'GLS-254');
      expect(await page.locator('.ratio.faster').allTextContents()).toEqual([
        'GLS-254, native 5.0× as fast as X25519 in node:crypto',
        'GLS-254, wasm in this browser 2.0× as fast as X25519 in libsodium',
      ]);
      expect(await page.locator('.ratio.slower').allTextContents()).toEqual([
        'GLS-254, wasm in this browser 1.50× slower than X25519 in WebCrypto',
      ]);

      await choose(page, 'All 15 curves');
      expect(await page.innerText('#placeholder')).toContain('about a minute');
      expect(await page.isVisible('#chart')).toBe(false);
      await choose(page, 'B-163');
      expect(await page.innerText('#placeholder')).toContain('about 10 seconds');
      await choose(page, 'GLS-254');
      expect(await page.isVisible('#chart')).toBe(true);
    });

    it('sets a whole job against each library’s quickest curve, on the same side', async () => {
      const { page } = await visit({
        browser: runOf('Chromium 1', {
          'gls254/sign/wasm-simd': 20,
          'p256/sign/WebCrypto': 60,
          'ed25519/sign/WebCrypto': 30,
        }),
        node: runOf('Node 1', {
          'gls254/sign/native-pclmul': 5,
          'p256/sign/node:crypto': 20,
          'ed25519/sign/node:crypto': 35,
          'ed25519/sign/sodium-native': 15,
          'sect283k1/seal/native-pclmul': 25,
          'x25519/seal/sodium-native': 50,
        }),
      });
      await runBenchmark(page, 'GLS-254 and K-283');
      await openTab(page, 'Sign');
      expect(await cardsOf(page)).toEqual([
        'GLS-254, native 3.0× as fast as Ed25519 in sodium-native',
        'GLS-254, native 4.0× as fast as P-256 in node:crypto',
        'GLS-254, wasm in this browser 1.50× as fast as Ed25519 in WebCrypto',
      ]);
      await openTab(page, 'Seal');
      expect(await cardsOf(page)).toEqual([
        'K-283, native 2.0× as fast as X25519 in sodium-native',
      ]);
    });

    it('says that a batch’s rivals are single calls, and which curves have cards', async () => {
      const batches = ['gls254', 'sect283k1', 'sect163k1'].map((curve) => [
        `${curve}/batch/wasm-simd`,
        30,
      ]);
      const times = { ...Object.fromEntries(batches), 'x25519/shared-secret/libsodium': 120 };
      const { page } = await visit({ browser: runOf('Chromium 1', times) });
      await runBenchmark(page, 'All 15 curves');
      expect(await page.textContent('#ratio-note')).toBe('');
      await openTab(page, 'Batch');
      expect(await page.textContent('#view-title')).toContain('the rivals’ single calls');
      expect(await cardsOf(page)).toEqual([
        'GLS-254, wasm in this browser 4.0× as fast as single calls of X25519 in libsodium',
        'K-283, wasm in this browser 4.0× as fast as single calls of X25519 in libsodium',
      ]);
      expect(await page.innerText('#ratio-note')).toContain('two curves only, GLS-254 and K-283');
    });

    it('tells the two ladders apart on the papers’ K-283 tab', async () => {
      const times = {
        'sect283k1/default/wasm-simd': 100,
        'sect283k1/ladder/wasm-simd': 300,
        'gls254/ladder/wasm-simd': 150,
      };
      const { page } = await visit({
        browser: runOf('Chromium 1', times),
        node: runOf('Node 1', {}),
      });
      await runBenchmark(page, 'The papers’ methods');
      await openTab(page, 'K-283');
      expect(await cardsOf(page)).toEqual([
        'The default method, wasm in this browser 3.0× as fast as the K-283 ladder',
      ]);
      expect(await page.textContent('#table-1 thead')).toContain('÷ GLS ladder');
    });

    it('keeps row names in view on a phone, and says that the table scrolls', async () => {
      const { page } = await visit({ viewport: { width: 360, height: 640 } });
      await runBenchmark(page, 'GLS-254');
      await page.getByText('Scroll sideways').waitFor();
      const row = page.locator('#tables tbody tr').first();
      const frame = await page.locator('.scroller').boundingBox();
      const isInView = async (cell) => {
        const { x, width } = await cell.boundingBox();
        return x >= frame.x && x + width <= frame.x + frame.width + 1;
      };
      expect(await isInView(row.locator('td').nth(1))).toBe(true);
      expect(await isInView(row.locator('td').last())).toBe(false);
      await page.locator('.scroller').evaluate((box) => box.scrollTo(box.scrollWidth, 0));
      expect(await isInView(row.locator('td').last())).toBe(true);
      expect(await isInView(row.locator('th'))).toBe(true);
      // A figure that the row's name cuts fades out beside it.
      const veil = () =>
        row.locator('th').evaluate((name) => getComputedStyle(name, '::after').backgroundImage);
      await expect.poll(veil, { timeout: 20_000 }).toContain('linear-gradient');
      await page.locator('.scroller').evaluate((box) => box.scrollTo(0, 0));
      await expect.poll(veil, { timeout: 20_000 }).toBe('none');

      // The ring lies outside the table's box, where a mask would hide it.
      await page.locator('.scroller').scrollIntoViewIfNeeded();
      const { x, y } = await page.locator('.scroller').boundingBox();
      const beside = () => page.screenshot({ clip: { x: x - 4, y: y + 20, width: 3, height: 10 } });
      const plain = await beside();
      await page.locator('#download').press('Tab');
      expect((await beside()).equals(plain)).toBe(false);

      await page.setViewportSize({ width: 1100, height: 640 });
      await page.getByText('Scroll sideways').waitFor({ state: 'hidden' });
    });
  });

  describe('on a static site', () => {
    const serve = useServers({ hasServer: false });
    const visit = async () => open((await serve(measuring(IN_BROWSER))).url);
    const load = (page, contents, name = 'saved.json') =>
      page.setInputFiles('#file', {
        name,
        mimeType: 'application/json',
        buffer: Buffer.from(contents),
      });

    it('checks a file against the current choice', async () => {
      const page = await visit();
      await runBenchmark(page, 'GLS-254');
      await choose(page, 'B-163');
      await load(page, saved(IN_NODE));
      await notice(page, 'it holds results for GLS-254, and the chosen benchmark is “B-163”');
      await load(page, saved(runOf('Node 1', { 'sect163r2/keygen/native-pclmul': 9 })));
      await page.getByText('The hollow bars were not measured here').waitFor();
      expect(await barNames(page)).toEqual(['B-163, native (from file)']);

      await choose(page, 'GLS-254');
      expect(await page.textContent('#file-notice')).toBe('');
      expect((await barNames(page)).join()).not.toContain('from file');
    });

    it('keeps each choice’s file, and says when one replaces another', async () => {
      const page = await visit();
      const fileNotice = (text) => page.locator('#file-notice', { hasText: text }).waitFor();
      await choose(page, 'GLS-254');
      await load(page, saved(IN_NODE), 'first.json');
      await fileNotice('from first.json');
      await choose(page, 'B-163');
      await load(
        page,
        saved(runOf('Node 1', { 'sect163r2/keygen/native-pclmul': 9 })),
        'b163.json',
      );
      await fileNotice(/from b163.json: Node 1 on m, 2026-01-01\.$/);
      await choose(page, 'GLS-254');
      await fileNotice('from first.json');
      await load(page, saved(IN_NODE), 'second.json');
      await fileNotice(/from second.json.* It replaces the earlier file, first.json/);
    });

    it('says why a file is of no use, and keeps the last one', async () => {
      const page = await visit();
      await load(page, saved(IN_NODE));
      for (const [contents, reason] of [
        [
          saved(runOf('Node 1', { 'gls254/validate/native-pclmul': 1 })),
          'nothing that this page charts',
        ],
        [saved(IN_NODE, { format: 'binary-curves-bench/99' }), 'format version 99'],
        [saved(runOf('Node 1', {})), 'nothing that this page charts'],
        [saved(IN_NODE, { suite: 'papers' }), 'the results of --papers'],
      ]) {
        await load(page, contents, 'other.json');
        await notice(page, reason);
        expect(await page.textContent('#file-notice')).toContain('from saved.json');
      }
    });

    it.each(['utf8', 'utf16le'])(
      'reads a file in %s under npm’s banner, and warns that its machine was busy',
      async (encoding) => {
        const page = await visit();
        const busy = runOf('Node 1', { 'gls254/keygen/native-pclmul': 4 }, 0.9);
        const text = `\ufeff\n> binary-curves@0.1.0 bench\n> tsx bench/cli.ts --json\n\n${saved(busy)}\n`;
        await load(page, Buffer.from(text, encoding));
        await page.locator('#busy-notice', { hasText: 'the file’s figures as rough' }).waitFor();
      },
    );
  });
});
