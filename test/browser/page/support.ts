import { readdirSync, readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, expect, onTestFinished } from 'vitest';
import { startServer } from '../../../bench/page/server/server.ts';
import { buildSite, type Site } from '../../../bench/page/site.ts';
import { ROOT } from '../../support/tools.ts';

/** Gives each test a server of its own, which it may end and restart. `files` replace the site's. */
export function useServers({ hasServer = true } = {}) {
  let site: Site;
  beforeAll(async () => {
    site = await buildSite({ hasServer });
  });

  return async (files: (site: Site) => Site = (all) => all) => {
    const served = files(new Map(site));
    let server = await startServer(served);
    const { url } = server;
    const end = async () => {
      await server?.close();
      server = undefined;
    };
    const restart = async () => {
      await end();
      server = await startServer(served, Number(new URL(url).port));
    };
    /** Leaves requests for `path` to the test, and gives the first one's response. */
    const silence = (path: string) =>
      new Promise<ServerResponse>((resolve) => {
        const [respond] = server.server.listeners('request');
        server.server.removeAllListeners('request').on('request', (request, response) => {
          if (request.url === path) resolve(response);
          else respond(request, response);
        });
      });
    onTestFinished(end);
    return { url, end, restart, silence };
  };
}

export async function verdict(page: Page, text: string | RegExp): Promise<void> {
  await page.locator('#verdict', { hasText: text }).waitFor();
}

/** Follows the page's link, and expects every source file of the example behind it. */
export async function expectChatExample(page: Page): Promise<void> {
  const opened = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'the chat example' }).click();
  const example = await opened;
  await example.waitForLoadState();
  const folder = join(ROOT, 'examples/chat');
  const sources = readdirSync(folder)
    .filter((name) => /\.(mjs|html)$/.test(name))
    .map((name) => readFileSync(join(folder, name), 'utf8'));
  expect((await example.locator('pre').allTextContents()).sort()).toEqual(sources.sort());
}

export async function send(page: Page, text: string): Promise<void> {
  await page.getByLabel('Message', { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

export async function converse(page: Page, text: string): Promise<string | null> {
  await verdict(page, 'The fingerprints match');
  await send(page, text);
  return page.locator('#log .received p').last().textContent();
}

export const status = (page, text) => page.locator('#status', { hasText: text }).waitFor();
export const notice = (page, text) => page.locator('#bench-notice', { hasText: text }).waitFor();
export const choose = (page, label) => page.getByLabel('What to measure').selectOption(label);

export async function runBenchmark(page: Page, choice: string): Promise<void> {
  await choose(page, choice);
  await page.getByRole('button', { name: 'Run benchmark' }).click();
  await page.locator('#status:text-is("Done"), #bench-notice strong').waitFor();
  expect(await page.locator('#bench-notice').textContent()).toBe('');
}

/** The chart's bars as its text alternative names them: 'GLS-254, native'. */
export async function barNames(page: Page): Promise<string[]> {
  const label = (await page.locator('#chart').getAttribute('aria-label')) ?? '';
  return label.split('; ').map((bar) => bar.replace(/: [\d.]+ [nµm]s$/, ''));
}

/** How many of the chart's pixels have the colour of a series. */
export function paintedPixels(page: Page, series: string): Promise<number> {
  return page.locator('#chart').evaluate((canvas: HTMLCanvasElement, name) => {
    const colour = getComputedStyle(canvas).getPropertyValue(`--${name}`);
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const [r, g, b] = colour.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16));
    return data.filter(
      (red, i) => i % 4 === 0 && red === r && data[i + 1] === g && data[i + 2] === b,
    ).length;
  }, series);
}
