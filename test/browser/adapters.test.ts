// node-compat, webcrypto and the X.509 example in Chromium, which has nothing of Node.
import * as node from 'node:crypto';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { isBuilt } from '../support/curves.ts';
import { expectNodeAgrees } from '../support/node-calls.js';
import { NO_CHROMIUM, openWithScript } from './support.ts';

const SCRIPT = `
  import { k163, k283 } from 'binary-curves';
  import * as compat from 'binary-curves/node-compat';
  import { createCrypto } from 'binary-curves/webcrypto';
  import { callAsDocumented } from './test/support/node-calls.js';
  import { runTable } from './test/support/webcrypto-table.js';

  const ours = createCrypto([k283, k163]);
  Object.assign(globalThis, { callAsDocumented, compat, ours, runTable });`;

describe.skipIf(NO_CHROMIUM)('in Chromium', () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    [browser, page] = await openWithScript(SCRIPT);
  });
  afterAll(() => browser?.close());

  it.runIf(isBuilt('sect239k1'))("makes the calls of Node's examples", async () => {
    expectNodeAgrees(expect, node, await page.evaluate(() => callAsDocumented(compat)));
  });

  it("answers the table on K-283 as Chromium's P-256 does", async () => {
    const expected = await page.evaluate(() => runTable(crypto, 'P-256', 'P-384'));
    expect(await page.evaluate(() => runTable(ours, 'sect283k1', 'K-163'))).toEqual(expected);
  });

  it('refuses to store a key as an empty object', async () => {
    const store = async () => {
      const pair = await ours.subtle.generateKey({ name: 'ECDH', namedCurve: 'K-283' }, false, [
        'deriveKey',
      ]);
      const request = indexedDB.open('keys');
      await new Promise((resolve) => {
        request.onupgradeneeded = resolve;
      });
      request.result.createObjectStore('keys').add(pair, 'ours');
    };
    await expect(page.evaluate(store)).rejects.toThrow('DataCloneError');
  });
});
