import * as node from 'node:crypto';
import { inspect } from 'node:util';
import { gls254, k163, k283 } from 'binary-curves';
import { createCrypto } from 'binary-curves/webcrypto';
import { build } from 'esbuild';
import { describe, expect, it, vi } from 'vitest';
import { fromHex } from '../../support/bytes.ts';
import { SECT_TARGETS } from '../../support/curves.ts';
import { ROOT } from '../../support/tools.ts';
import { generated } from '../../support/vectors.ts';
import { runTable } from '../../support/webcrypto-table.js';

const DATA = Buffer.from('firmware');
const SIGNING = { name: 'ECDSA', hash: 'SHA-384' };
const ECDSA = { name: 'ECDSA', namedCurve: 'K-283' };
const ECDH = { name: 'ECDH', namedCurve: 'K-283' };
const { subtle } = createCrypto([k283, k163, gls254]);

/** Where Node 20 or 26 departs from the specification. test/browser compares these with Chromium. */
const NODE_DEPARTS =
  /"sign","sign"|locked|(raw|spki|pkcs8|empty) as jwk|private.* as raw|^sign with \{\}/;

it.each(['sect283k1', 'gls254'])("answers the table on %s as Node's P-256 does", async (name) => {
  const comparable = (rows) => Object.entries(rows).filter(([label]) => !NODE_DEPARTS.test(label));
  const expected = comparable(await runTable(crypto, 'P-256', 'P-384'));
  expect(expected.length).toBeGreaterThan(300);
  expect(comparable(await runTable({ subtle }, name, 'sect163k1'))).toEqual(expected);
});

describe.each(SECT_TARGETS)('$label', ({ name: namedCurve, curve }) => {
  it('agrees with node:crypto on key files, signatures and secrets', async () => {
    const { subtle } = createCrypto(curve);
    const theirs = node.generateKeyPairSync('ec', { namedCurve });
    const spki = theirs.publicKey.export({ type: 'spki', format: 'der' });
    const pkcs8 = theirs.privateKey.export({ type: 'pkcs8', format: 'der' });
    const load = (format, data, name, usages) =>
      subtle.importKey(format, data, { name, namedCurve }, true, usages);

    const signer = await load('pkcs8', pkcs8, 'ECDSA', ['sign']);
    const viaJwk = await load('jwk', await subtle.exportKey('jwk', signer), 'ECDSA', ['sign']);
    expect(Buffer.from(await subtle.exportKey('pkcs8', viaJwk))).toEqual(pkcs8);
    const key = { key: theirs.privateKey, dsaEncoding: 'ieee-p1363' };
    expect(
      node.verify('sha384', DATA, key, Buffer.from(await subtle.sign(SIGNING, signer, DATA))),
    ).toBe(true);
    const verifier = await load('spki', spki, 'ECDSA', ['verify']);
    expect(await subtle.verify(SIGNING, verifier, node.sign('sha384', DATA, key), DATA)).toBe(true);

    const ours = await subtle.generateKey({ name: 'ECDH', namedCurve }, false, ['deriveBits']);
    const file = Buffer.from(await subtle.exportKey('spki', ours.publicKey));
    const publicKey = node.createPublicKey({ key: file, type: 'spki', format: 'der' });
    const secret = node.diffieHellman({ privateKey: theirs.privateKey, publicKey });
    const toPeer = { name: 'ECDH', public: await load('spki', spki, 'ECDH', []) };
    const derive = async (bits) =>
      Buffer.from(await subtle.deriveBits(toPeer, ours.privateKey, bits));
    expect(await derive(null)).toEqual(secret);
    expect(await derive(19)).toEqual(Buffer.of(secret[0], secret[1], secret[2] & 0xe0));
    expect(await derive(0)).toHaveLength(0);
  });
});

it('refuses every invalid point', async () => {
  for (const { key } of generated('k283-edge').invalidPublicKeys) {
    await expect(subtle.importKey('raw', fromHex(key), ECDH, true, [])).rejects.toMatchObject({
      name: 'DataError',
    });
  }
});

it('takes any name of a curve that it was given, and reports one', async () => {
  for (const namedCurve of ['K-283', 'k283', 'SECT283K1', '1.3.132.0.16']) {
    const { publicKey } = await subtle.generateKey({ name: 'ECDH', namedCurve }, true, [
      'deriveKey',
    ]);
    expect(publicKey.algorithm).toEqual({ name: 'ECDH', namedCurve: 'sect283k1' });
  }
  const absent = subtle.generateKey({ name: 'ECDH', namedCurve: 'K-233' }, true, ['deriveKey']);
  await expect(absent).rejects.toMatchObject({ name: 'NotSupportedError' });
});

it('never shows a key that is not extractable', async () => {
  const { privateKey } = await subtle.generateKey(ECDSA, false, ['sign']);
  expect(inspect(privateKey, { breakLength: Infinity, compact: true })).toBe(
    "{ type: 'private', extractable: false, algorithm: { name: 'ECDSA', namedCurve: 'sect283k1' }, usages: [ 'sign' ] }",
  );
  const options = {
    showHidden: true,
    showProxy: true,
    getters: true,
    customInspect: false,
    depth: null,
  };
  expect(inspect(privateKey, options)).not.toMatch(/Array|Buffer/);
  expect([Reflect.ownKeys(privateKey), JSON.stringify(privateKey)]).toEqual([[], '{}']);
  expect(() => structuredClone(privateKey)).toThrow(
    expect.objectContaining({ name: 'DataCloneError' }),
  );

  Object.defineProperty(privateKey, 'extractable', { value: true });
  privateKey.usages.push('verify');
  const wrapper = await subtle.generateKey({ name: 'AES-KW', length: 128 }, true, ['wrapKey']);
  for (const call of [
    () => subtle.exportKey('pkcs8', privateKey),
    () => subtle.exportKey('jwk', privateKey),
    () => subtle.wrapKey('jwk', privateKey, wrapper, 'AES-KW'),
    () => subtle.verify(SIGNING, privateKey, DATA, DATA),
  ]) {
    await expect(call()).rejects.toMatchObject({ name: 'InvalidAccessError' });
  }
});

it('wraps the exported bytes, under the IV that the call was given', async () => {
  const { privateKey } = await subtle.generateKey(ECDSA, true, ['sign']);
  const wrapper = await subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, [
    'wrapKey',
    'decrypt',
  ]);
  const iv = new Uint8Array(12);
  const wrapped = subtle.wrapKey('pkcs8', privateKey, wrapper, { name: 'AES-GCM', iv });
  iv.fill(1);
  const opened = await subtle.decrypt(
    { name: 'AES-GCM', iv: new Uint8Array(12) },
    wrapper,
    await wrapped,
  );
  expect(Buffer.from(opened)).toEqual(Buffer.from(await subtle.exportKey('pkcs8', privateKey)));
});

it('pads a JWK for AES-KW', async () => {
  const { privateKey } = await subtle.generateKey(ECDSA, true, ['sign']);
  const wrapper = await subtle.generateKey({ name: 'AES-KW', length: 128 }, true, [
    'wrapKey',
    'unwrapKey',
  ]);
  const wrapped = await subtle.wrapKey('jwk', privateKey, wrapper, 'AES-KW');
  const back = await subtle.unwrapKey('jwk', wrapped, wrapper, 'AES-KW', ECDSA, true, ['sign']);
  expect(await subtle.exportKey('jwk', back)).toEqual(await subtle.exportKey('jwk', privateKey));
});

it('sends all else to its base, and changes no global', async () => {
  const base = Object.freeze({ subtle: createCrypto(k163).subtle, randomUUID: vi.fn(() => 'id') });
  const ours = createCrypto(k283, base);
  expect(ours.randomUUID()).toBe('id');
  expect(base.randomUUID.mock.contexts).toEqual([base]);
  for (const namedCurve of ['P-256', 'sect163k1']) {
    const pair = await ours.subtle.generateKey({ name: 'ECDSA', namedCurve }, false, [
      'sign',
      'verify',
    ]);
    const signature = await ours.subtle.sign(SIGNING, pair.privateKey, DATA);
    expect(await base.subtle.verify(SIGNING, pair.publicKey, signature, DATA)).toBe(true);
  }

  const plain = createCrypto(k283);
  expect([plain instanceof Crypto, plain.subtle instanceof SubtleCrypto]).toEqual([true, true]);
  expect(plain.getRandomValues(new Uint8Array(16))).not.toEqual(new Uint8Array(16));
  expect(Buffer.from(await plain.subtle.digest('SHA-1', DATA))).toEqual(
    node.hash('sha1', DATA, 'buffer'),
  );
  await expect(crypto.subtle.generateKey(ECDSA, true, ['sign'])).rejects.toMatchObject({
    name: 'NotSupportedError',
  });
});

it.each([[[]], ['K-283'], [k283, {}], [k283, null]])('refuses wrong arguments %#', (...args) => {
  expect(() => createCrypto(...args)).toThrow(TypeError);
});

it('brings only the given curve into a bundle', async () => {
  const contents = "export * from 'binary-curves/webcrypto'; export * from 'binary-curves/k283';";
  const { metafile } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(Object.values(metafile.outputs)[0].inputs).join();
  expect(new Set(inputs.match(/gls254|sect\d+[kr]\d/g))).toEqual(new Set(['sect283k1']));
});
