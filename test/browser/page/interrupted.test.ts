// What a run leaves on the page when it is cut short.
import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { NO_CHROMIUM, usePages } from '../support.ts';
import { finishWith, holdWorker, IN_BROWSER, IN_NODE, measuring, workerWaits } from './made-up.ts';
import { barNames, choose, notice, runBenchmark, status, useServers } from './support.ts';

const BROWSER_BAR = 'GLS-254, wasm in this browser';
const NATIVE_BAR = 'GLS-254, native';
const WORKER_STEPS = [
  ['Timing in this browser…', 'worker'],
  ['Timing first handshakes…', 'probe'],
] as const;

const mark = (page) => page.innerText('#run-notice');

describe.skipIf(NO_CHROMIUM)('a run that is cut short', () => {
  const open = usePages();
  const serve = useServers();
  const serveStatic = useServers({ hasServer: false });

  async function visit(start = serve) {
    const server = await start(measuring(IN_BROWSER));
    const page = await open(server.url, { allow: /Failed to load resource/ });
    await choose(page, 'GLS-254');
    return { server, page };
  }

  async function finishRun(page) {
    await page.route('**/api/bench', finishWith(IN_NODE), { times: 1 });
    await runBenchmark(page, 'GLS-254');
    expect(await mark(page)).toBe('');
  }

  /** Runs `interrupt` while that Worker is at work. */
  async function runAnd(page, [step, worker], interrupt) {
    const release = await holdWorker(page, worker);
    await page.click('#run');
    await workerWaits(page);
    await status(page, step);
    await interrupt();
    await release();
  }

  it.each(WORKER_STEPS)('keeps its figures if the server ends in “%s”', async (...step) => {
    const { server, page } = await visit();
    await runAnd(page, step, server.end);
    await notice(page, 'The server does not answer');
    expect(await page.isVisible('#chart')).toBe(true);
    expect(await barNames(page)).toContain(BROWSER_BAR);
    expect(await mark(page)).toMatch(/incomplete.* timed first handshakes and the server\.$/);
  });

  it('keeps its figures if the server ends in “Timing on the server…”', async () => {
    const { server, page } = await visit();
    await Promise.all([page.waitForResponse('**/api/bench'), page.click('#run')]);
    await status(page, 'Timing on the server…');
    await server.end();
    await notice(page, 'The server does not answer');
    expect(await page.isVisible('#chart')).toBe(true);
    expect(await barNames(page)).toContain(BROWSER_BAR);
    expect(await mark(page)).toMatch(/incomplete.* timed the server\.$/);
  });

  it.each(WORKER_STEPS)('keeps its figures if a static site drops in “%s”', async (...step) => {
    const { server, page } = await visit(serveStatic);
    await runAnd(page, step, server.end);
    await notice(page, 'The site does not answer');
    expect(await barNames(page)).toContain(BROWSER_BAR);
    expect(await mark(page)).toMatch(/incomplete.* timed first handshakes\.$/);
  });

  it('marks the last figures as old if it fails, until a run finishes', async () => {
    const { server, page } = await visit();
    await finishRun(page);
    await server.end();
    await page.click('#run');
    await notice(page, 'The server does not answer');
    expect(await barNames(page)).toContain(NATIVE_BAR);
    expect(await mark(page)).toMatch(
      /^These figures are old\. They are from an earlier run, at \d/,
    );
    await server.restart();
    await finishRun(page);
  });

  it('replaces no complete result when it is stopped, and marks a half one for good', async () => {
    const { page } = await visit();
    async function stopOnServer() {
      await page.route('**/api/bench', () => {}, { times: 1 });
      await Promise.all([page.waitForRequest('**/api/bench'), page.click('#run')]);
      await page.getByRole('button', { name: 'Stop' }).click();
      await choose(page, 'K-283');
      expect(await mark(page)).toBe('');
      await choose(page, 'GLS-254');
    }
    await stopOnServer();
    expect(await barNames(page)).not.toContain(NATIVE_BAR);
    expect(await mark(page)).toContain('incomplete');

    await finishRun(page);
    await stopOnServer();
    expect(await barNames(page)).toContain(NATIVE_BAR);
    expect(await mark(page)).toContain('old');
    expect(await mark(page)).not.toContain('ended before');
  });

  it.each([
    ['in mid-stream', '/api/bench', '{"type":"progress","fraction":0.26}\n'],
    ['before it answers', '/api/bench', undefined],
    ['before it sends a script', '/probe-gls254.js', undefined],
  ])('gives up on a server that falls silent %s', async (_, path, lastWords) => {
    const { server, page } = await visit();
    await page.clock.install();
    const silenced = server.silence(path);
    await page.click('#run');
    const response = await silenced;
    const hungUp = once(response, 'close');
    if (lastWords) {
      response.write(lastWords);
      await expect
        .poll(() => page.getAttribute('#progress', 'value'), { timeout: 60_000 })
        .toBe('0.63');
    }
    await page.clock.fastForward(20_000);
    expect(await page.textContent('#bench-notice')).toBe('');
    await page.clock.fastForward(10_000);
    await notice(page, 'The server did not answer within 30 seconds');
    expect(await barNames(page)).toContain(BROWSER_BAR);
    if (path === '/api/bench') await hungUp;
  });
});
