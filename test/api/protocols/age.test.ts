import { Decrypter, Encrypter, generateX25519Identity, identityToRecipient } from 'age-encryption';
import { ageIdentity, ageRecipient, open } from 'binary-curves/hpke';
import { describe, expect, it } from 'vitest';
import { fromHex, seededBytes, toHex } from '../../support/bytes.ts';
import { TARGETS, targetsOf } from '../../support/curves.ts';
import { refusalOf } from '../../support/errors.ts';
import { generated } from '../../support/vectors.ts';

const RAW = generated('formats/1/raw');
const STORED = generated('formats/3/age');

function encrypt(file, ...recipients) {
  const encrypter = new Encrypter();
  for (const recipient of recipients) encrypter.addRecipient(recipient);
  return encrypter.encrypt(file);
}

function decrypt(file, identity) {
  const decrypter = new Decrypter();
  decrypter.addIdentity(identity);
  return decrypter.decrypt(file);
}

describe.each(TARGETS)('$label', ({ name, curve }) => {
  const [secretKey, publicKey] = [RAW[name].secretKey, RAW[name].publicKey].map(fromHex);

  it('opens the stored file', async () => {
    const opened = await decrypt(Buffer.from(STORED.file, 'base64'), ageIdentity(curve, secretKey));
    expect(Buffer.from(opened).toString()).toBe(STORED.plaintext);
  });

  it('writes the documented stanza', async () => {
    const fileKey = seededBytes(name)(16);
    const [{ args, body }, ...others] = await ageRecipient(curve, publicKey).wrapFileKey(fileKey);
    expect([args, others]).toEqual([['binary-curves', name], []]);
    expect(
      await open(curve, secretKey, body, { info: 'age-encryption.org/binary-curves' }),
    ).toEqual(fileKey);
  });
});

describe.each(targetsOf('gls254').slice(0, 1))('$label', ({ curve }) => {
  it("streams a file to several recipients, age's own among them, and to nobody else", async () => {
    const pairs = [curve.keygen(), curve.keygen()];
    const native = await generateX25519Identity();
    const recipients = [
      await identityToRecipient(native),
      ...pairs.map(({ publicKey }) => ageRecipient(curve, publicKey)),
    ];
    const identities = [native, ...pairs.map(({ secretKey }) => ageIdentity(curve, secretKey))];
    // Both have read their keys by now.
    for (const pair of pairs) for (const key of Object.values(pair)) key.fill(0);

    const plaintext = seededBytes('file')(150_000);
    const stream = await encrypt(new Blob([plaintext]).stream(), ...recipients);
    const file = new Uint8Array(await new Response(stream).arrayBuffer());
    for (const identity of identities)
      expect(toHex(await decrypt(file, identity))).toBe(toHex(plaintext));
    const stranger = ageIdentity(curve, curve.keygen().secretKey);
    await expect(decrypt(file, stranger)).rejects.toThrow('no identity matched');
  });

  it('passes over a stanza that is damaged, or holds no file key', async () => {
    const { secretKey, publicKey } = curve.keygen();
    const { wrapFileKey } = ageRecipient(curve, publicKey);
    const [[good], [long]] = await Promise.all(
      [16, 17].map((length) => wrapFileKey(new Uint8Array(length))),
    );
    const others = [
      long,
      { ...good, args: [...good.args, 'more'] },
      { ...good, body: good.body.map((byte) => byte ^ 1) },
    ];
    const { unwrapFileKey } = ageIdentity(curve, secretKey);
    expect(await unwrapFileKey(others)).toBeNull();
    expect(await unwrapFileKey([...others, good])).toEqual(new Uint8Array(16));
  });

  it('refuses a bad key at once', () => {
    expect(refusalOf(() => ageRecipient(curve, Uint8Array.of(0)))).toBe(
      'INVALID_PUBLIC_KEY/infinity',
    );
    expect(refusalOf(() => ageIdentity(curve, new Uint8Array(32)))).toBe(
      'INVALID_SECRET_KEY/out-of-range',
    );
    expect(() => ageRecipient(curve, 'age1')).toThrow(/^publicKey must be/);
  });
});
