// The protocols in Chromium, on both wasm backends.
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { refusalInputs } from '../api/protocols/refusal-inputs.ts';
import { BACKENDS, BUILT_CURVES, isBuilt } from '../support/curves.ts';
import { generated } from '../support/vectors.ts';
import { NO_CHROMIUM, openWithScript } from './support.ts';

const SCRIPT = `
  import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
  import * as main from 'binary-curves';
  import { sign } from 'binary-curves/ecdsa';
  import { open } from 'binary-curves/hpke';
  import * as portable from 'binary-curves/portable';
  import { establishKey } from 'binary-curves/zigbee';
  import { curveRefusals, tryAll, zigbeeRefusals } from './test/api/protocols/refusals.js';

  const curveOn = (backend, name) => (backend === 'wasm-scalar' ? portable : main).getCurve(name);
  globalThis.steps = {
    refusals: (backend, inputs) => tryAll(curveRefusals(curveOn(backend, inputs.name), inputs)),
    zigbee: (inputs) => tryAll(zigbeeRefusals(establishKey, inputs)),
    open: (backend, name, secretKey, { sealed, options }) =>
      open(curveOn(backend, name), hexToBytes(secretKey), hexToBytes(sealed), options).then(bytesToHex),
    sign: (backend, { message, secretKey }) =>
      bytesToHex(sign(curveOn(backend, 'gls254'), hexToBytes(message), hexToBytes(secretKey))),
  };`;

describe.skipIf(NO_CHROMIUM)('in Chromium', () => {
  let browser: Browser | undefined;
  let page: Page;

  beforeAll(async () => {
    [browser, page] = await openWithScript(SCRIPT);
  });
  afterAll(() => browser?.close());

  const run = (step: string, ...values: unknown[]) =>
    page.evaluate(({ step, values }) => globalThis.steps[step](...values), { step, values });
  const inputs = BUILT_CURVES.map(refusalInputs);

  describe.each(BACKENDS.filter((backend) => backend.startsWith('wasm')))('%s', (backend) => {
    it.each(inputs)(
      '$name refuses all that it should, and opens a stored message',
      async (each) => {
        const { count, wrong } = await run('refusals', backend, each);
        expect(wrong).toEqual([]);
        expect(count).toBeGreaterThan(190);
        const { secretKey, messages } = generated('formats/2/sealed')[each.name];
        expect(await run('open', backend, each.name, secretKey, messages[0])).toBe(
          messages[0].plaintext,
        );
      },
    );

    it.runIf(isBuilt('gls254'))('signs on gls254', async () => {
      const [stored] = generated('formats/2/gls254-signatures').signatures;
      expect(await run('sign', backend, stored)).toBe(stored.signature);
    });
  });

  it.each(inputs.filter(({ suite }) => suite))(
    'Zigbee suite $suite refuses all that it should',
    async (each) => {
      const { count, wrong } = await run('zigbee', each);
      expect(wrong).toEqual([]);
      expect(count).toBeGreaterThan(70);
    },
  );
});
