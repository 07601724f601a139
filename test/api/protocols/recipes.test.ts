// The Zigbee module of docs/protocols.md, from the page's own code block.
import { EventEmitter, once } from 'node:events';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { fromHex } from '../../support/bytes.ts';
import { isBuilt } from '../../support/curves.ts';
import { makeProject, readPage } from '../../tools/docs/pages.ts';
import { SUITES, VALID_FROM, zigbeeExchanges } from './devices.ts';

const folder = makeProject(readPage('docs/protocols.md'));
const load = createRequire(`${folder}/`);
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

describe.each(SUITES.filter(({ name }) => isBuilt(name)))('CBKE in suite $suite', ({ suite }) => {
  const { linkKey } = load('./cbke.mjs');
  const { initiator, responder } = zigbeeExchanges(suite);
  const start = VALID_FROM * 1000;

  function connect(now: number, responderAddress = '22') {
    vi.spyOn(Date, 'now').mockReturnValue(now);
    const air = new EventEmitter();
    const waiting: Uint8Array[] = [];
    // The first side to arrive waits for the second.
    async function swap(bytes: Uint8Array) {
      const theirs = waiting.pop();
      if (theirs) air.emit('answer', bytes);
      else waiting.push(bytes);
      return theirs ?? (await once(air, 'answer'))[0];
    }
    return Promise.all([
      linkKey('initiator', initiator, { swap, address: fromHex(responderAddress.repeat(8)) }),
      linkKey('responder', responder, { swap, address: fromHex('11'.repeat(8)) }),
    ]);
  }

  it('gives both sides one link key', async () => {
    const [u, v] = await connect(start);
    expect(u).toHaveLength(16);
    expect(u).toEqual(v);
  });

  it('checks the address and the dates', async () => {
    await expect(connect(start, '33')).rejects.toThrow('another device');
    for (const now of suite === 2 ? [start - 1000, start + 86_401_000] : []) {
      await expect(connect(now)).rejects.toThrow(/expired|not valid until/);
    }
  });
});
