// examples/x509 in Chromium.
import { join } from 'node:path';
import { build } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasTool, ROOT } from '../support/tools.ts';
import { expectOpensslAccepts, opensslChain } from '../support/x509.ts';
import { NO_CHROMIUM, openWithScript } from './support.ts';

const SCRIPT = `
  import { verifyChain } from './examples/x509/authority.js';
  Object.assign(globalThis, { verifyChain });`;

describe.skipIf(NO_CHROMIUM || !hasTool('openssl'))('in Chromium', () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    [browser, page] = await openWithScript(SCRIPT);
  });
  afterAll(() => browser?.close());

  it.each(['K-283', 'K-163'])("verifies OpenSSL's chain on %s", async (curve) => {
    const verify = ({ leaf, root }) => verifyChain(leaf, root);
    expect(await page.evaluate(verify, await opensslChain(curve))).toEqual([
      'CN=device',
      'CN=root',
    ]);
  });

  it('prints what OpenSSL accepts', async () => {
    const entryPoints = [join(ROOT, 'examples/x509/main.js')];
    const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
    const run = async (source) => {
      const lines = [];
      console.log = (line) => lines.push(line);
      const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
      // Vitest would rewrite a plain import().
      await new Function('url', 'return import(url)')(url);
      return lines.join('\n');
    };
    await expectOpensslAccepts(await page.evaluate(run, outputFiles[0].text));
  });
});
