import { createCipheriv, createHmac, hkdfSync } from 'node:crypto';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { seededBytes, toHex } from '../support/bytes.ts';
import { TARGETS, targetsOf } from '../support/curves.ts';

afterEach(() => vi.unstubAllGlobals());

describe.each(['gls254', 'sect283k1'].flatMap(targetsOf))('deriveKey: $label', ({ curve }) => {
  const { deriveKey } = curve;
  const { secretKey } = curve.keygen();
  const { publicKey } = curve.keygen();
  const secret = curve.getSharedSecret(secretKey, publicKey);
  const hkdf = (info, bytes, salt = '') =>
    Buffer.from(hkdfSync('sha256', secret, salt, info, bytes));

  it('gives an AES-GCM key of 256 bits that cannot be exported', async () => {
    const key = await deriveKey(secretKey, publicKey, { info: 'chat ✓' });
    expect(key.algorithm).toEqual({ name: 'AES-GCM', length: 256 });
    expect(key.extractable).toBe(false);
    const iv = new Uint8Array(12);
    const sealed = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, Buffer.from('hello'));
    const cipher = createCipheriv('aes-256-gcm', hkdf('chat ✓', 32), iv);
    const expected = Buffer.concat([cipher.update('hello'), cipher.final(), cipher.getAuthTag()]);
    expect(Buffer.from(sealed)).toEqual(expected);
  });

  it('gives HMAC keys', async () => {
    const algorithm = { name: 'HMAC', hash: 'SHA-256', length: 256 };
    const key = await deriveKey(secretKey, publicKey, { info: '', algorithm });
    const tag = await crypto.subtle.sign('HMAC', key, Buffer.from('hello'));
    expect(Buffer.from(tag)).toEqual(createHmac('sha256', hkdf('', 32)).update('hello').digest());
  });

  it.each(['AES-GCM', 'AES-CBC', 'AES-CTR', 'AES-KW'])(
    'reads its arguments at once: %s',
    async (name) => {
      const info = new Uint8Array(new SharedArrayBuffer(4)).fill(1);
      const salt = Buffer.from('salt');
      const expected = hkdf(Buffer.from(info), 16, 'salt');
      const keys = [secretKey.slice(), publicKey.slice()];
      const algorithm = { name, length: 128 };
      const pending = deriveKey(...keys, { info, salt, algorithm, extractable: true });
      for (const bytes of [...keys, info, salt]) bytes.fill(0);
      algorithm.length = 256;
      expect(toHex(await crypto.subtle.exportKey('raw', await pending))).toBe(toHex(expected));
    },
  );

  it.each([
    ['SHA-384', 'sha384'],
    ['SHA-512', 'sha512'],
    ['sha256', 'sha256'],
    [{ name: 'SHA-512' }, 'sha512'],
  ])('uses the hash %j, the cofactor and the usages', async (hash, digest) => {
    const usages = ['decrypt'];
    const options = { info: 'i', hash, cofactor: true, usages, extractable: true };
    const pending = deriveKey(secretKey, publicKey, options);
    usages.push('encrypt');
    const key = await pending;
    const material = curve.getSharedSecret(secretKey, publicKey, { cofactor: true });
    expect(await crypto.subtle.exportKey('raw', key)).toEqual(
      hkdfSync(digest, material, '', 'i', 32),
    );
    expect(key.usages).toEqual(['decrypt']);
  });

  it("reads an HMAC key's hash at once", async () => {
    const hash = { name: 'SHA-256' };
    const pending = deriveKey(secretKey, publicKey, {
      info: '',
      algorithm: { name: 'HMAC', hash },
    });
    hash.name = 'SHA-1';
    expect((await pending).algorithm).toEqual({
      name: 'HMAC',
      hash: { name: 'SHA-256' },
      length: 512,
    });
  });

  it("takes an info of any length, and names Node's limit where WebCrypto derives", async () => {
    const info = 'x'.repeat(1025);
    const key = await deriveKey(secretKey, publicKey, { info, extractable: true });
    expect(new Uint8Array(await crypto.subtle.exportKey('raw', key))).toEqual(
      curve.deriveBytes(secretKey, publicKey, { info }),
    );
    await deriveKey(secretKey, publicKey, { info: info.slice(1), hash: 'SHA-384' });
    await expect(deriveKey(secretKey, publicKey, { info, hash: 'SHA-384' })).rejects.toMatchObject({
      name: 'OperationError',
      message: expect.stringContaining('options.info must be at most 1024 bytes'),
    });
  });

  it.each([
    [undefined, 'options.info'],
    ['chat', 'options'],
    [{ info: 1 }, 'options.info'],
    [{ info: '', salt: 'salt' }, 'options.salt'],
    [{ info: '', extractable: 'no' }, 'options.extractable'],
    [{ info: '', algorithm: 'AES-GCM' }, 'options.algorithm'],
    [{ info: '', cofactor: 1 }, 'options.cofactor'],
    [{ info: '', hash: 'SHA-1' }, 'options.hash'],
    [{ info: '', hash: null }, 'options.hash'],
    [{ info: '', usages: 'encrypt' }, 'options.usages'],
    [{ info: '', algorithm: null }, 'options.algorithm'],
    [{ info: '', algorithm: { name: 'RSA-PSS' } }, 'options.algorithm'],
  ])('rejects the options %j', async (options, name) => {
    const error = await deriveKey(secretKey, publicKey, options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(TypeError);
    expect(error.message).toContain(`${name} must be`);
  });

  it('rejects an invalid key', async () => {
    await expect(deriveKey(secretKey, new Uint8Array(1), { info: '' })).rejects.toMatchObject({
      code: 'INVALID_PUBLIC_KEY',
      reason: 'infinity',
    });
  });

  it('names the cause on a page that has no WebCrypto', async () => {
    vi.stubGlobal('crypto', {});
    await expect(deriveKey(secretKey, publicKey, { info: '' })).rejects.toThrow('HTTPS');
  });
});

it.each(TARGETS)('$label: deriveBytes is HKDF of the shared secret', ({ curve, label }) => {
  const bytes = seededBytes(label);
  const [{ secretKey }, { publicKey }] = [curve.keygen(), curve.keygen()];
  const cases = [
    { info: 'für' },
    { info: '', salt: bytes(64), length: 1, cofactor: true },
    { info: bytes(1024), salt: bytes(65), length: 33 },
    { info: bytes(7), salt: bytes(3000), length: 8160 },
  ];
  for (const options of cases) {
    const { info, salt = '', length = 32, cofactor } = options;
    const secret = curve.getSharedSecret(secretKey, publicKey, { cofactor });
    const derived = curve.deriveBytes(secretKey, publicKey, options);
    expect(derived).toEqual(new Uint8Array(hkdfSync('sha256', secret, salt, info, length)));
    expect(derived.buffer.byteLength).toBe(length);
  }
});

describe.each(targetsOf('gls254').slice(0, 1))('deriveBytes: $label', ({ curve }) => {
  const { secretKey, publicKey } = curve.keygen();

  it('needs no WebCrypto', () => {
    vi.stubGlobal('crypto', undefined);
    expect(curve.deriveBytes(secretKey, publicKey, { info: '' })).toHaveLength(32);
  });

  it.each([
    [undefined, TypeError, 'options.info'],
    [{ info: '', salt: 'salt' }, TypeError, 'options.salt'],
    [{ info: '', length: '32' }, TypeError, 'options.length'],
    [{ info: '', hash: 'SHA-512' }, TypeError, 'options.hash'],
    ...[0, 1.5, 8161, Number.NaN].map((length) => [
      { info: '', length },
      RangeError,
      'options.length',
    ]),
  ])('refuses the options %j', (options, type, name) => {
    expect(() => curve.deriveBytes(secretKey, publicKey, options)).toThrow(type);
    expect(() => curve.deriveBytes(secretKey, publicKey, options)).toThrow(name);
  });
});
