// The test vectors in Chromium, on both wasm backends.
import { createECDH } from 'node:crypto';
import { build } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium } from '../../bench/node/chromium.ts';
import { CURVES } from '../../ts/tools/curves.ts';
import { ROOT } from '../support/tools.ts';
import { generated, published } from '../support/vectors.ts';
import { NO_CHROMIUM } from './support.ts';

// Byte arguments and results travel as hex, and a refusal as its reason.
const SCRIPT = `
  import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
  import * as simd from 'binary-curves';
  import * as scalar from 'binary-curves/portable';
  import { sign, verify } from 'binary-curves/ecdsa';

  globalThis.answer = ({ backend, name, method, calls }) => {
    const curve = (backend === 'wasm-simd' ? simd : scalar).getCurve(name).withBackend(backend);
    const ecdsa = { sign, verify }[method]?.bind(null, curve);
    return calls.map((args) => {
      try {
        const bytes = args.map((arg) => (typeof arg === 'string' ? hexToBytes(arg) : arg));
        const result = (ecdsa ?? curve[method] ?? curve.utils[method])(...bytes);
        return result instanceof Uint8Array ? bytesToHex(result) : result;
      } catch (error) {
        return error.reason ?? String(error);
      }
    });
  };`;

describe.skipIf(NO_CHROMIUM)('vectors in Chromium', () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    const stdin = { contents: SCRIPT, resolveDir: ROOT };
    const { outputFiles } = await build({ stdin, bundle: true, write: false });
    browser = await launchChromium();
    page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
  });
  afterAll(() => browser?.close());

  describe.each(['wasm-simd', 'wasm-scalar'])('%s', (backend) => {
    /** `toCall` gives a vector's arguments followed by the answer. */
    async function expectAll(name, method, vectors, toCall) {
      const rows = vectors.map(toCall);
      const request = { backend, name, method, calls: rows.map((row) => row.slice(0, -1)) };
      expect(rows.length).toBeGreaterThan(0);
      expect(
        await page.evaluate(`answer(${JSON.stringify(request)})`),
        `${name} ${method}`,
      ).toEqual(rows.map((row) => row.at(-1)));
    }

    describe.each([
      ['gls254', 'gls254'],
      ['sect283k1', 'k283-edge'],
    ])('%s', (name, file) => {
      const { ecdh, leadingZeros, edgeScalars, edgePeer, invalidPublicKeys, invalidSecretKeys } =
        generated(file);

      it('makes the public keys and the secrets', async () => {
        const all = [...ecdh, ...leadingZeros, ...edgeScalars.map((v) => ({ ...edgePeer, ...v }))];
        await expectAll(name, 'getPublicKey', all, (v) => [v.d, v.publicCompressed]);
        await expectAll(name, 'getSharedSecret', all, (v) => [v.d, v.peerCompressed, v.shared]);
        await expectAll(name, 'getSharedSecret', ecdh, (v) => [v.d, v.peer, v.shared]);
      });

      it('refuses each invalid key for its reason', async () => {
        await expectAll(name, 'getSharedSecret', invalidPublicKeys, (v) => [
          ecdh[0].d,
          v.key,
          v.reason.replace('small-order', 'not-in-subgroup'),
        ]);
        await expectAll(name, 'isValidSecretKey', invalidSecretKeys, (v) => [v.d, false]);
      });
    });

    it('agrees with node:crypto on every sect curve', async () => {
      for (const { name, n } of CURVES.filter(({ family }) => family !== 'gls')) {
        const [own, peer] = [createECDH(name), createECDH(name)];
        own.generateKeys();
        const peerKey = peer.generateKeys('hex', 'compressed');
        const d = own.getPrivateKey('hex').padStart(2 * Math.ceil(n.toString(2).length / 8), '0');
        const secret = own.computeSecret(peerKey, 'hex', 'hex');
        await expectAll(name, 'getSharedSecret', [[d, peerKey, secret]], (row) => row);
      }
    });

    const PUBLISHED = {
      'ecdh-cavp': ['getSharedSecret', (v) => [v.d, v.peer, { cofactor: true }, v.sharedCofactor]],
      'keypair-cavp': ['getPublicKey', (v) => [v.d, v.publicCompressed]],
      'pkv-cavp': ['isValidPublicKey', (v) => [v.public, v.valid]],
      'sigver-cavp': ['verify', (v) => [v.r + v.s, v.msg, v.public, { hash: v.hash }, v.valid]],
      'ecdsa-rfc6979': ['sign', (v) => [v.msg, v.d, { hash: v.hash, nonce: 'rfc6979' }, v.r + v.s]],
    };
    for (const [file, [method, toCall]] of Object.entries(PUBLISHED)) {
      it.skipIf(!published(file))(`passes ${file}`, async () => {
        for (const [name, vectors] of Object.entries(published(file))) {
          await expectAll(name, method, vectors, toCall);
        }
      });
    }
  });
});
