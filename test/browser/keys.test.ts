// The keys and node-compat entries in Chromium, which has no Buffer and nothing of Node.
import { createECDH, createPrivateKey, sign, verify } from 'node:crypto';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { jwkOf, pem, pkcs7, stored, storedKey, text, WRAPPED } from '../api/keys/support.ts';
import { NO_CHROMIUM, openWithScript } from './support.ts';

const SCRIPT = `
  import * as keys from 'binary-curves/keys';
  import * as compat from 'binary-curves/node-compat';
  import { gls254, k283 } from 'binary-curves';

  const outcome = (action) =>
    Promise.resolve().then(action).then(() => 'accepted', ({ code, reason }) => code + '/' + reason);
  Object.assign(globalThis, keys, compat, { gls254, k283, outcome });`;

const KEY = storedKey('pkcs8.pem');
const KEY_FILE = text('pkcs8.pem');

describe.skipIf(NO_CHROMIUM)('in Chromium', () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    [browser, page] = await openWithScript(SCRIPT);
  });
  afterAll(() => browser?.close());

  it('reads key files and agrees with Node', async () => {
    const node = createECDH('sect283k1');
    node.setPrivateKey(KEY.d, 'hex');
    const run = ([keyFile, certificate]) => {
      const { curve, secretKey } = importKey(keyFile);
      const ecdh = globalThis.createECDH(curve.name).setPrivateKey(secretKey);
      return {
        hasBuffer: 'Buffer' in globalThis,
        pem: exportKey(curve, secretKey, { type: 'pkcs8', format: 'pem' }),
        publicKey: createECDHFor(k283).setPrivateKey(secretKey).getPublicKey('base64url'),
        secret: ecdh.computeSecret(importKey(certificate).publicKey).toString('hex'),
      };
    };
    expect(await page.evaluate(run, [KEY_FILE, text('certificate.pem')])).toEqual({
      hasBuffer: false,
      pem: KEY_FILE,
      publicKey: node.getPublicKey('base64url'),
      secret: node.computeSecret(storedKey('certificate.pem').public, 'hex', 'hex'),
    });
  });

  it('reads the text forms', async () => {
    const wrapped = Object.values(WRAPPED).map((wrap) => wrap(stored('pkcs8.der')));
    const forms = [
      ...wrapped.filter((data) => typeof data === 'string'),
      jwkOf(storedKey('pkcs8.der')),
    ];
    const run = (files) => files.map((file) => [...importKeyFor(k283, file).secretKey]);
    const expected = [...Buffer.from(storedKey('pkcs8.der').d, 'hex')];
    expect(await page.evaluate(run, forms)).toEqual(forms.map(() => expected));
  });

  it('signs and verifies as Node does', async () => {
    const theirs = sign('sha256', Buffer.from('firmware'), KEY_FILE).toString('base64');
    const run = ([key, signature]) => ({
      ours: [...globalThis.sign('sha256', 'firmware', key)],
      answers: ['firmware', 'malware'].map((data) =>
        createVerify('RSA-SHA256').update(data).verify(key, signature, 'base64'),
      ),
    });
    const { ours, answers } = await page.evaluate(run, [KEY_FILE, theirs]);
    expect(answers).toEqual([true, false]);
    expect(verify('sha256', Buffer.from('firmware'), KEY_FILE, Buffer.from(ours))).toBe(true);
  });

  const locked = (cipher: string) =>
    createPrivateKey(KEY_FILE).export({
      type: 'pkcs8',
      format: 'pem',
      cipher,
      passphrase: 'größe',
    });

  it("opens Node's encrypted keys, and Node opens its own", async () => {
    const run = async (file) => {
      const { curve, secretKey } = importKey(await decryptKey(file, 'größe'));
      return encryptKey(curve, secretKey, '🔑', { iterations: 1000 });
    };
    const key = createPrivateKey({
      key: await page.evaluate(run, locked('aes-256-cbc')),
      passphrase: '🔑',
    });
    expect(key.export({ type: 'pkcs8', format: 'pem' })).toBe(KEY_FILE);
  });

  it('refuses with the documented codes', async () => {
    const files = {
      key: KEY_FILE,
      jwk: { ...jwkOf(storedKey('spki.pem')), d: jwkOf(KEY).d },
      chain: pem('PKCS7', pkcs7()),
      aes128: locked('aes-128-cbc'),
      aes192: locked('aes-192-cbc'),
    };
    const run = ({ key, jwk, chain, aes128, aes192 }) =>
      Promise.all(
        [
          () => importKeyFor(gls254, key),
          () => importKey(jwk),
          () => importKey(chain),
          () => decryptKey(aes128, 'wrong'),
          () => decryptKey(aes192, 'größe'),
          () => normalizeSecretKey(k283, new Uint8Array(40)),
          () => secretKeyFromLittleEndian(k283, new Uint8Array(36).fill(255)),
          () => globalThis.sign('sha256', '', chain),
        ].map(outcome),
      );
    expect(await page.evaluate(run, files)).toEqual([
      'UNSUPPORTED_CURVE/undefined',
      'INVALID_KEY_FILE/mismatch',
      'INVALID_KEY_FILE/malformed',
      'DECRYPTION_FAILED/undefined',
      'INVALID_KEY_FILE/encrypted',
      'INVALID_SECRET_KEY/out-of-range',
      'INVALID_SECRET_KEY/out-of-range',
      'ERR_OSSL_UNSUPPORTED/undefined',
    ]);
  });
});
