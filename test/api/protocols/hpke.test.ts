import { createDecipheriv, createECDH, createHmac } from 'node:crypto';
import { inspect } from 'node:util';
import { p256 } from '@noble/curves/nist.js';
import { kem, open, seal } from 'binary-curves/hpke';
import * as hpke from 'hpke';
import { describe, expect, it } from 'vitest';
import { kemOf } from '../../../ts/src/protocols/hpke/kem.ts';
import { fromHex, seededBytes, toHex } from '../../support/bytes.ts';
import { BUILT_CURVES, targetsOf } from '../../support/curves.ts';
import { generated } from '../../support/vectors.ts';
import { toInteger } from '../ecdsa/oracle.ts';
import { Reference } from './support.ts';

const STORED = generated('formats/2/sealed');
const utf8 = (text: string) => new TextEncoder().encode(text);
const suiteOf = (factory: hpke.KEMFactory) =>
  new hpke.CipherSuite(factory, hpke.KDF_HKDF_SHA256, hpke.AEAD_AES_128_GCM);

describe("the KEM's logic, on P-256", () => {
  const ours = suiteOf(() =>
    kemOf({
      name: 'P-256',
      kemId: 0x10,
      orderBits: 256,
      publicKeyBytes: 65,
      keygen() {
        const secretKey = p256.utils.randomSecretKey();
        return { secretKey, publicKey: p256.getPublicKey(secretKey, false) };
      },
      hmac: (key, parts) =>
        new Uint8Array(createHmac('sha256', key).update(Buffer.concat(parts)).digest()),
      isValidSecretKey: (key) => p256.utils.isValidSecretKey(key),
      readPublicKey: (key) => key.slice(),
      getPublicKey: (key) => p256.getPublicKey(key, false),
      getSharedSecret: (key, peer) => p256.getSharedSecret(key, peer).slice(1),
    }),
  );
  const theirs = suiteOf(hpke.KEM_DHKEM_P256_HKDF_SHA256);
  const bytes = seededBytes('P-256');

  it("derives the hpke package's keys", async () => {
    const ikm = bytes(40);
    const [a, b] = await Promise.all(
      [ours, theirs].map(async (suite) => {
        const { privateKey, publicKey } = await suite.DeriveKeyPair(ikm, true);
        return [
          await suite.SerializePrivateKey(privateKey),
          await suite.SerializePublicKey(publicKey),
        ];
      }),
    );
    expect(a).toEqual(b);
  });

  it.each([
    ['to', ours, theirs],
    ['from', theirs, ours],
  ])("sends %s the hpke package's KEM", async (_, sender, recipient) => {
    const keys = await recipient.DeriveKeyPair(bytes(32), true);
    const key = await sender.DeserializePublicKey(
      await recipient.SerializePublicKey(keys.publicKey),
    );
    const { encapsulatedSecret, ciphertext } = await sender.Seal(key, utf8('hello'));
    for (const own of [keys, keys.privateKey]) {
      expect(await recipient.Open(own, encapsulatedSecret, ciphertext)).toEqual(utf8('hello'));
    }
  });
});

/** RFC 9180's labelled HKDF-SHA256 over node:crypto. */
function labelled(suiteId: string) {
  const mac = (key: Uint8Array, ...parts: (Uint8Array | string)[]) =>
    createHmac('sha256', key)
      .update(
        Buffer.concat(
          parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)),
        ),
      )
      .digest();
  return {
    extract: (label: string, ikm: Uint8Array | string, salt: Uint8Array = new Uint8Array()) =>
      mac(salt, 'HPKE-v1', suiteId, label, ikm),
    expand(prk: Uint8Array, label: string, info: Uint8Array, length: number) {
      const blocks = [Buffer.alloc(0)];
      for (const i of [1, 2, 3]) {
        blocks.push(
          mac(
            prk,
            blocks[i - 1],
            Uint8Array.of(0, length),
            'HPKE-v1',
            suiteId,
            label,
            info,
            Uint8Array.of(i),
          ),
        );
      }
      return Buffer.concat(blocks).subarray(0, length);
    },
  };
}

describe.each(BUILT_CURVES)('$name', (spec) => {
  const reference = new Reference(spec);
  const [d] = reference.randomScalars(1);
  const [secretKey, publicKey] = [reference.scalar(d), reference.point(d)];
  const lastArc = spec.family === 'gls' ? 0x80 : Number(spec.oid?.split('.').pop());
  const kemId = String.fromCharCode(0xff, lastArc);
  const kemKdf = labelled(`KEM${kemId}`);
  const [{ curve: fastest }] = targetsOf(spec.name);

  /** The documented format, with neither our KEM nor the hpke package. */
  function openByHand(sealed: Uint8Array, info: Uint8Array, aad: Uint8Array) {
    const enc = sealed.subarray(0, publicKey.length);
    const ecdh = spec.family === 'gls' ? undefined : createECDH(spec.name);
    ecdh?.setPrivateKey(secretKey);
    const dh = ecdh?.computeSecret(enc) ?? fastest.getSharedSecret(secretKey, enc);
    const kemContext = Buffer.concat([enc, publicKey]);
    const shared = kemKdf.expand(kemKdf.extract('eae_prk', dh), 'shared_secret', kemContext, 32);

    const { extract, expand } = labelled(`HPKE${kemId}\0\x01\0\x02`);
    const context = Buffer.concat([
      Uint8Array.of(0),
      extract('psk_id_hash', ''),
      extract('info_hash', info),
    ]);
    const secret = extract('secret', '', shared);
    const [key, nonce] = [
      expand(secret, 'key', context, 32),
      expand(secret, 'base_nonce', context, 12),
    ];
    const cipher = createDecipheriv('aes-256-gcm', key, nonce)
      .setAAD(aad)
      .setAuthTag(sealed.subarray(-16));
    return toHex(Buffer.concat([cipher.update(sealed.subarray(enc.length, -16)), cipher.final()]));
  }

  describe.each(targetsOf(spec.name))('$backend', ({ curve }) => {
    it('seals in the documented format, to either form of the key', async () => {
      const plaintext = reference.bytes(50);
      const options = { info: 'für', aad: reference.bytes(5) };
      const sealed = await seal(curve, reference.point(d, false), plaintext, options);
      expect([sealed.length, sealed.buffer.byteLength]).toEqual(
        Array(2).fill(publicKey.length + 50 + 16),
      );
      expect(openByHand(sealed, utf8(options.info), options.aad)).toBe(toHex(plaintext));
      expect(await open(curve, secretKey, sealed, { ...options, info: utf8('für') })).toEqual(
        plaintext,
      );
      expect(await seal(curve, publicKey, plaintext, options)).not.toEqual(sealed);
    });

    it("agrees with the hpke package's key schedule and AEAD, both ways", async () => {
      const suite = new hpke.CipherSuite(kem(curve), hpke.KDF_HKDF_SHA256, hpke.AEAD_AES_256_GCM);
      const plaintext = reference.bytes(70_000);
      const options = { info: reference.bytes(2000), aad: reference.bytes(3) };
      const ours = await seal(curve, publicKey, plaintext, options);
      const parts = [ours.slice(0, publicKey.length), ours.slice(publicKey.length)];
      const key = await suite.DeserializePrivateKey(secretKey, true);
      expect(toHex(await suite.Open(key, ...parts, options))).toBe(toHex(plaintext));
      const theirs = await suite.Seal(
        await suite.DeserializePublicKey(publicKey),
        plaintext,
        options,
      );
      const joined = Buffer.concat([theirs.encapsulatedSecret, theirs.ciphertext]);
      expect(toHex(await open(curve, { secretKey, publicKey }, joined, options))).toBe(
        toHex(plaintext),
      );
    });

    it('opens stored messages', async () => {
      const stored = STORED[spec.name];
      for (const { sealed, options, plaintext } of stored.messages) {
        expect(toHex(await open(curve, fromHex(stored.secretKey), fromHex(sealed), options))).toBe(
          plaintext,
        );
      }
    });
  });

  it("derives keys by the RFC's loop, masked to the bits of n", async () => {
    const suite = suiteOf(kem(fastest));
    const counters = [];
    for (let round = 0; round < 8; round++) {
      const ikm = reference.bytes(secretKey.length);
      const prk = kemKdf.extract('dkp_prk', ikm);
      const candidates = Array.from({ length: 16 }, (_, i) =>
        BigInt.asUintN(
          reference.orderBits,
          toInteger(kemKdf.expand(prk, 'candidate', Uint8Array.of(i), ikm.length)),
        ),
      );
      const counter = candidates.findIndex((candidate) => candidate < spec.n);
      counters.push(counter);
      const { privateKey } = await suite.DeriveKeyPair(ikm, true);
      expect(await suite.SerializePrivateKey(privateKey)).toEqual(
        reference.scalar(candidates[counter]),
      );
    }
    // An order just above a power of two refuses every second candidate.
    expect(Math.max(...counters) > 0).toBe(spec.n >> BigInt(reference.orderBits - 2) === 2n);
  });

  it('serves sessions, exports and pre-shared keys', async () => {
    const [sender, recipient] = [suiteOf(kem(fastest)), suiteOf(kem(fastest))];
    const keys = await recipient.GenerateKeyPair();
    const options = { psk: reference.bytes(32), pskId: utf8('door') };
    const { encapsulatedSecret, ctx } = await sender.SetupSender(keys.publicKey, options);
    const receiving = await recipient.SetupRecipient(keys, encapsulatedSecret, options);
    for (const text of ['one', 'two'].map(utf8)) {
      expect(await receiving.Open(await ctx.Seal(text))).toEqual(text);
    }
    expect(await receiving.Export(utf8('x'), 16)).toEqual(await ctx.Export(utf8('x'), 16));
  });
});

describe.each(targetsOf('sect283k1').slice(0, 1))('$label', ({ curve }) => {
  const { secretKey, publicKey } = curve.keygen();

  it('reads its arguments at once', async () => {
    const inputs = [publicKey.slice(), utf8('text'), utf8('info'), utf8('aad')];
    const sealing = seal(curve, inputs[0], inputs[1], { info: inputs[2], aad: inputs[3] });
    for (const bytes of inputs) bytes.fill(0);
    const more = [secretKey.slice(), await sealing, utf8('info'), utf8('aad')];
    const opening = open(curve, more[0], more[1], { info: more[2], aad: more[3] });
    for (const bytes of more) bytes.fill(0);
    expect(await opening).toEqual(utf8('text'));
  });

  it('opens with a pair, whose halves must both be right', async () => {
    const sealed = await seal(curve, publicKey, utf8('text'));
    const [other, long] = [curve.keygen(), curve.getPublicKey(secretKey, false)];
    expect(await open(curve, { secretKey, publicKey: long }, sealed)).toEqual(utf8('text'));
    const wrong = [other.publicKey, long.slice(1), long.map((byte) => byte ^ 1)];
    for (const pair of [
      { ...other, publicKey },
      ...wrong.map((key) => ({ secretKey, publicKey: key })),
    ]) {
      await expect(open(curve, pair, sealed)).rejects.toMatchObject({ code: 'DECRYPTION_FAILED' });
    }
    await expect(open(curve, { secretKey }, sealed)).rejects.toThrow(/^publicKey must be/);
  });

  it('refuses what is over its limit, and says where to turn', async () => {
    // Its pages are never touched, so it takes no memory unless it is copied.
    const huge = new Uint8Array(2 ** 31 + 64);
    const limit = 2 ** 31 - 18;
    const before = process.memoryUsage.rss();
    const calls = [
      [
        /^plaintext must be at most 2147483630 .*ageRecipient/,
        seal(curve, publicKey, huge.subarray(0, limit + 1)),
      ],
      [/^options.aad must be at most/, seal(curve, publicKey, utf8(''), { aad: huge })],
      [
        /^sealed must be at most/,
        open(curve, secretKey, huge.subarray(0, limit + publicKey.length + 17)),
      ],
    ];
    for (const [message, call] of calls) {
      await expect(call).rejects.toSatisfy(
        (error) => error instanceof RangeError && message.test(error.message),
      );
    }
    await expect(seal(curve, huge, utf8(''))).rejects.toMatchObject({ reason: 'length' });
    await expect(open(curve, huge, publicKey)).rejects.toMatchObject({ reason: 'length' });
    expect(process.memoryUsage.rss() - before).toBeLessThan(2 ** 28);
  });

  it('tells one who passes text to encode it', async () => {
    await expect(seal(curve, publicKey, 'hi')).rejects.toThrow('TextEncoder');
  });

  it('takes an info of up to 65,535 bytes', async () => {
    const info = new Uint8Array(0xffff);
    const sealed = await seal(curve, publicKey, utf8(''), { info });
    expect(await open(curve, secretKey, sealed, { info })).toEqual(utf8(''));
    const tooLong = { info: new Uint8Array(0x10000) };
    await expect(open(curve, secretKey, sealed, tooLong)).rejects.toThrow(
      /^options.info must be at most/,
    );
  });

  it('keeps the bytes of a key that is not extractable', async () => {
    const ours = kem(curve)();
    const key = await ours.DeserializePrivateKey(secretKey, false);
    await expect(ours.SerializePrivateKey(key)).rejects.toThrow('extractable');
    await expect(ours.SerializePublicKey(key)).rejects.toThrow('must be a public key');
    expect(inspect(key, { showHidden: true, depth: 9 })).not.toContain('Uint8Array');
  });

  it.each(targetsOf('gls254').slice(0, 1))("refuses another KEM's keys", async (other) => {
    for (const factory of [kem(other.curve), hpke.KEM_DHKEM_P256_HKDF_SHA256]) {
      const keys = await factory().GenerateKeyPair(true);
      await expect(kem(curve)().Encap(keys.publicKey)).rejects.toThrow('sect283k1 KEM');
    }
  });
});
