// Both hosts of AES-GCM. Each is the other's oracle, and node:crypto is called directly too.
import { createCipheriv } from 'node:crypto';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { seededBytes, toHex } from '../support/bytes.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const bytes = seededBytes('AES-GCM');

async function load(host: string) {
  vi.resetModules();
  if (host === 'WebCrypto') vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  return (await import('../../ts/src/host/aes-gcm.ts')).aesGcm;
}

describe.each(['node:crypto', 'WebCrypto'])('%s', (host) => {
  it.each([0, 1, 65_536, 200_000])(
    'encrypts %i bytes, read at once, and decrypts them',
    async (length) => {
      const aesGcm = await load(host);
      const inputs = [32, 12, 5, length].map(bytes);
      const [key, nonce, aad, plaintext] = inputs.map((input) => input.slice());
      const oracle = createCipheriv('aes-256-gcm', key, nonce).setAAD(aad);
      const expected = Buffer.concat([
        oracle.update(plaintext),
        oracle.final(),
        oracle.getAuthTag(),
      ]);

      const cipher = aesGcm(inputs[0], 'test');
      const sealing = cipher.encrypt(
        inputs[1],
        inputs[2],
        [inputs[3].subarray(0, 1), inputs[3].subarray(1)],
        2,
      );
      expect(sealing instanceof Promise).toBe(host === 'WebCrypto');
      cipher.wipe();
      for (const input of inputs) input.fill(0);
      expect(toHex(await sealing)).toBe(`0000${toHex(expected)}`);

      const sealed = Buffer.from(expected);
      const opening = aesGcm(key, 'test').decrypt(nonce, aad, sealed);
      sealed.fill(0);
      const opened = await opening;
      expect([toHex(opened), opened.buffer.byteLength]).toEqual([toHex(plaintext), length]);
      for (const wrong of [sealed, expected.subarray(1), expected.subarray(0, 15)]) {
        expect(await aesGcm(key, 'test').decrypt(nonce, aad, wrong)).toBeUndefined();
      }
    },
  );
});

it('keeps apart the messages of calls that overlap, once WebCrypto has the key', async () => {
  const [key, nonce, aad, ...messages] = [32, 12, 0, 20, 10, 65_537].map(bytes);
  const results = [];
  for (const host of ['node:crypto', 'WebCrypto']) {
    const { encrypt } = (await load(host))(key, 'test');
    await encrypt(nonce, aad, []);
    results.push(
      (await Promise.all(messages.map((each) => encrypt(nonce, aad, [each])))).map(toHex),
    );
  }
  expect(results[1]).toEqual(results[0]);
});

it('names the cause on a page that has no WebCrypto', async () => {
  const aesGcm = await load('WebCrypto');
  vi.stubGlobal('crypto', {});
  expect(() => aesGcm(bytes(32), 'seal')).toThrow(/^seal needs crypto.subtle/);
});
