import { build } from 'esbuild';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { findChromium, launchChromium } from '../../bench/node/chromium.ts';
import { ROOT } from '../support/tools.ts';

/** In CI a missing Chromium is no reason to skip: the launch then fails. */
export const NO_CHROMIUM = !findChromium() && process.env.CI !== 'true';

/** Opens pages in one Chromium. A test fails if its page logs an error or calls another host. */
export function usePages() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (url: string, options: BrowserContextOptions & { allow?: RegExp } = {}) => {
    const { allow, ...contextOptions } = options;
    const context = await browser.newContext(contextOptions);
    const problems: string[] = [];
    context.setDefaultTimeout(120_000);
    context.on('weberror', (error) => problems.push(String(error.error())));
    context.on('console', (message) => {
      if (message.type() === 'error' && !allow?.test(message.text())) problems.push(message.text());
    });
    context.on('request', (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) problems.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

/** Bundles `contents` and runs it in an empty page. Close the page's browser afterwards. */
export async function openWithScript(contents: string): Promise<[Browser, Page]> {
  const stdin = { contents, resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, write: false });
  const browser = await launchChromium();
  const page = await browser.newPage();
  // WebCrypto needs a secure origin. The route answers, so nothing is fetched.
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto('http://localhost/');
  await page.addScriptTag({ content: outputFiles[0].text });
  return [browser, page];
}
