// The key exchange under attack, and with a server that fails.
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { k283 } from 'binary-curves';
import { exportKey } from 'binary-curves/keys';
import { describe, expect, it } from 'vitest';
import { hasTool } from '../../support/tools.ts';
import { NO_CHROMIUM, usePages } from '../support.ts';
import { converse, send, useServers, verdict } from './support.ts';

const MATCH = 'The fingerprints match';
const PRIVATE = 'That is a private key';

describe.skipIf(NO_CHROMIUM)('the key exchange', () => {
  const open = usePages();
  const serve = useServers();

  async function visit(options = {}) {
    const server = await serve();
    const page = await open(server.url, { allow: /Failed to load resource/, ...options });
    await verdict(page, MATCH);
    return { server, page };
  }

  async function choose(page, label) {
    await page.getByLabel('Curve', { exact: true }).selectOption({ label });
  }

  const canSend = (page) => page.getByRole('button', { name: 'Encrypt and send' }).isEnabled();
  const logOf = (page) => page.locator('#log li :is(b, p)').allInnerTexts();

  it('catches a man in the middle, who reads everything once the check is off', async () => {
    const { page } = await visit();
    await page.getByLabel('Play the man in the middle').check();
    await verdict(page, 'Caught: the signature fails');
    expect(await page.textContent('#own-fingerprint')).toBe('none');
    expect(await canSend(page)).toBe(false);

    await page.getByLabel('Check the server’s signature').uncheck();
    await verdict(page, 'Not caught');
    const [own, near, far, peer] = await page.locator('.fingerprint').allTextContents();
    expect([near, far]).toEqual([own, peer]);
    expect(own).not.toBe(peer);
    await send(page, 'secret');
    await page.locator('#log .received').waitFor();
    expect(await logOf(page)).toEqual([
      ...['You', 'secret'],
      ...['The man in the middle read', 'secret'],
      ...['Server', 'I decrypted “secret”'],
    ]);
  });

  it('tells a key from its negative, by the signature and by the derivation', async () => {
    const { page } = await visit();
    const key = await page.inputValue('#peer-key');
    await page.fill('#peer-key', (key.startsWith('02') ? '03' : '02') + key.slice(2));
    await verdict(page, 'Caught: the signature fails. This is the negative');
    await page.getByLabel('Check the server’s signature').uncheck();
    await verdict(page, 'The fingerprints differ. This is the negative');
    expect(await canSend(page)).toBe(false);
  });

  it('takes a key as people paste it, and names the curve of one that does not fit', async () => {
    const { page } = await visit();
    await choose(page, 'K-283');
    await verdict(page, MATCH);
    const key = Buffer.from(await page.inputValue('#peer-key'), 'hex');
    const point = Buffer.from(k283.utils.convertPublicKey(key, false));
    const der = Buffer.from(exportKey(k283, key, { type: 'spki', format: 'der' }));
    const pem = exportKey(k283, key, { type: 'spki', format: 'pem' });
    const listed = [...point].map((byte) => `0x${byte.toString(16)}`).join(', ');
    const foreign = (namedCurve, format) =>
      generateKeyPairSync('ec', { namedCurve }).publicKey.export({ type: 'spki', format });

    const hex = key.toString('hex');
    const pair = generateKeyPairSync('ec', { namedCurve: 'sect283k1' });
    const secret = (format, cipher = {}) =>
      pair.privateKey.export({ type: 'pkcs8', format, ...cipher });
    const printed = (input, ...flags) =>
      execFileSync('openssl', ['pkey', ...flags, '-text', '-noout'], { input, encoding: 'utf8' });
    const dumps = hasTool('openssl')
      ? [
          [printed(pem, '-pubin'), MATCH],
          [printed(secret('pem')), PRIVATE],
        ]
      : [];

    for (const [text, outcome] of [
      ...dumps,
      [hex.replace(/..(?!$)/g, '$&-'), MATCH],
      [`"${hex}"`, MATCH],
      [`${hex.slice(0, 16)}g${hex.slice(17)}`, /Not a key.*digit 17 is mistyped/],
      [secret('pem'), PRIVATE],
      [secret('der').toString('base64'), PRIVATE],
      [secret('der', { cipher: 'aes-128-cbc', passphrase: 'p' }).toString('hex'), PRIVATE],
      [point.subarray(1).toString('hex'), /The K-283 public key must be .* put 04 in front\.$/],
      [der.subarray(0, -1).toString('hex'), 'Cannot read the key file'],
      [`read EC key\nwriting EC key\n${pem}`, MATCH],
      [der.toString('base64'), MATCH],
      [der.toString('hex'), MATCH],
      [point.toString('base64'), MATCH],
      [key.toString('base64url'), MATCH],
      [listed, MATCH],
      [`const uint8_t key[73] = { ${listed} };`, MATCH],
      [foreign('sect163r2', 'pem'), 'That key is for B-163'],
      [foreign('sect163r2', 'der').subarray(-43).toString('hex'), 'a valid key on B-163'],
      [foreign('prime256v1', 'pem'), /Refused.*(P-256|prime256v1)/],
      [hex.slice(1), 'odd number'],
    ]) {
      await page.fill('#peer-key', 'no key');
      await verdict(page, 'Paste hex');
      await page.fill('#peer-key', text);
      await verdict(page, outcome);
      // No name of a function, and no name of a curve but the menu's.
      expect(await page.textContent('#verdict')).not.toMatch(/\b[a-z]+[A-Z]|sect\d|gls254/);
    }
  });

  it('judges a pasted key on the curve that its refusal names', async () => {
    const { page } = await visit();
    const pasted = Buffer.from(k283.getPublicKey(k283.keygen().secretKey, false)).toString('hex');
    await page.fill('#peer-key', pasted);
    await verdict(page, 'It is a valid key on K-283');
    await choose(page, 'K-163');
    await verdict(page, /The K-163 public key.* It is a valid key on K-283/);
    await choose(page, 'K-283');
    await verdict(page, 'Caught: the signature fails');
    expect(await page.inputValue('#peer-key')).toBe(pasted);

    // What is no key, or comes from a button, goes with its exchange.
    await page.fill('#peer-key', 'no key');
    await choose(page, 'GLS-254');
    await verdict(page, MATCH);
    await page.getByRole('button', { name: 'Someone else’s key' }).click();
    await verdict(page, 'Caught');
    await choose(page, 'K-283');
    await verdict(page, MATCH);
  });

  it('shows a refused paste together with its reason, above a phone’s keyboard', async () => {
    const { page } = await visit({ viewport: { width: 360, height: 320 } });
    await page.locator('#peer-key').evaluate((box) => box.scrollIntoView(false));
    await page.fill('#peer-key', '0212');
    await verdict(page, 'Refused: length');
    for (const id of ['#peer-key', '#verdict']) {
      const { y, height } = await page.locator(id).boundingBox();
      expect(y, id).toBeGreaterThanOrEqual(0);
      expect(y + height, id).toBeLessThanOrEqual(320);
    }
  });

  it('shows the curve that it uses, after Back too', async () => {
    const { server, page } = await visit();
    await choose(page, 'K-283');
    await verdict(page, MATCH);
    await page.goto(`${server.url}icon.svg`);
    await page.goBack();
    await verdict(page, MATCH);
    const keyBytes = (await page.textContent('#own-key')).length / 2;
    expect(keyBytes).toBe({ gls254: 33, sect283k1: 37 }[await page.inputValue('#curve')]);
  });

  it('changes its verdict and keeps the text when the server has restarted', async () => {
    const { server, page } = await visit();
    await server.restart();
    await send(page, 'hello');
    await verdict(page, 'The server has forgotten this exchange');
    expect(await canSend(page)).toBe(false);

    await page.getByRole('button', { name: 'New keys' }).click();
    await verdict(page, MATCH);
    await page.getByRole('button', { name: 'Encrypt and send' }).click();
    expect(await page.textContent('#log .received p')).toBe('I decrypted “hello”');
    expect(await page.inputValue('#message')).toBe('');
  });

  it('empties the fields when the server has gone', async () => {
    const { server, page } = await visit();
    await server.end();
    await send(page, 'hello');
    await verdict(page, 'The message got no reply. The server does not answer');
    await choose(page, 'K-571');
    await verdict(page, 'The exchange failed. The server does not answer');
    expect((await page.locator('#parties :is(code, .tag)').allTextContents()).join('')).toBe('');
    expect(await page.inputValue('#peer-key')).toBe('');
  });

  it('marks a message as pending, gives up on it, and can send it again', async () => {
    const { page } = await visit();
    await page.clock.install();
    await page.route('**/api/message', () => {}, { times: 1 });
    await Promise.all([page.waitForRequest('**/api/message'), send(page, 'hello')]);
    expect(await logOf(page)).toEqual(['Sending…', 'hello']);
    await page.clock.fastForward(10_000);
    await verdict(page, 'did not answer within 10 seconds');
    expect(await logOf(page)).toEqual(['Not answered', 'hello']);

    await page.keyboard.press('Enter');
    await verdict(page, MATCH);
    expect(await page.textContent('#log .received p')).toBe('I decrypted “hello”');
  });

  it('keeps a late failure out of the next exchange', async () => {
    const { page } = await visit();
    const held = new Promise((hold) => page.route('**/api/message', hold, { times: 1 }));
    await send(page, 'first');
    const route = await held;
    await page.getByRole('button', { name: 'New keys' }).click();
    await verdict(page, MATCH);
    await route.abort();
    await converse(page, 'second');
    expect(await logOf(page)).toEqual(['You', 'second', 'Server', 'I decrypted “second”']);
  });

  it.each([
    [502, 'The server answered with status 502'],
    [200, 'The answer is not from'],
  ])('explains an answer of HTML with status %i', async (status, explanation) => {
    const { page } = await visit();
    await page.route('**/api/message', (route) => route.fulfill({ status, body: '<html>' }));
    await send(page, 'hello');
    await verdict(page, explanation);
  });

  it('keeps a message whole, and its answer in view on a phone', async () => {
    const { page } = await visit({ viewport: { width: 360, height: 640 } });
    await send(page, '🔑'.repeat(503));
    expect(await page.textContent('#too-long')).toContain('this has 3 more');
    expect(await page.inputValue('#message')).toBe('🔑'.repeat(503));
    expect(await logOf(page)).toEqual([]);

    await page.evaluate(() => document.querySelector('#message').scrollIntoView(false));
    await converse(page, 'a   b');
    expect(await logOf(page)).toEqual(['You', 'a   b', 'Server', 'I decrypted “a   b”']);
    const { y, height } = await page.locator('#log .received').boundingBox();
    expect(y + height).toBeLessThanOrEqual(640);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  });
});
