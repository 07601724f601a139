// An option that is dropped in silence may be one that asked for protection.
import { gls254 as curve } from 'binary-curves';
import { multiply } from 'binary-curves/algorithms';
import { sign, verify } from 'binary-curves/ecdsa';
import { open, seal } from 'binary-curves/hpke';
import { encryptKey, exportKey } from 'binary-curves/keys';
import { x963Kdf } from 'binary-curves/mqv';
import { describe, expect, it } from 'vitest';

const { secretKey, publicKey } = curve.keygen();
const pairs = [{ secretKey, publicKey }];
const message = Uint8Array.of(1, 2, 3);
const signature = sign(curve, message, secretKey);
const sealed = await seal(curve, publicKey, message);
const info = { info: 'test' };

describe.each([
  ['getSharedSecret', { cofactor: true }, (o) => curve.getSharedSecret(secretKey, publicKey, o)],
  ['getSharedSecrets', { cofactor: true }, (o) => curve.getSharedSecrets(pairs, o)],
  ['getSharedSecretsAsync', { cofactor: true }, (o) => curve.getSharedSecretsAsync(pairs, o)],
  ['deriveBytes', info, (o) => curve.deriveBytes(secretKey, publicKey, o)],
  ['deriveKey', info, (o) => curve.deriveKey(secretKey, publicKey, o)],
  ['sign', { lowS: true }, (o) => sign(curve, message, secretKey, o)],
  ['verify', { lowS: true }, (o) => verify(curve, signature, message, publicKey, o)],
  ['seal', info, (o) => seal(curve, publicKey, message, o)],
  ['open', { aad: '' }, (o) => open(curve, secretKey, sealed, o)],
  ['x963Kdf', { hash: 'sha1' }, (o) => x963Kdf(secretKey, 16, o)],
  ['exportKey', { type: 'spki', format: 'der' }, (o) => exportKey(curve, publicKey, o)],
  ['encryptKey', { format: 'der' }, (o) => encryptKey(curve, secretKey, 'passphrase', o)],
  ['multiply', { method: 'ladder' }, (o) => multiply('gls254', secretKey, publicKey, o)],
])('%s', (_, options, call) => {
  const attempt = async (given) => call(given);

  it('names an unknown key and the known ones', async () => {
    const error = await attempt({ ...options, psk: message }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(TypeError);
    expect(error.message).toMatch(RegExp(`options\\.psk .*${Object.keys(options)[0]}`));
  });

  it('sees an inherited key', async () => {
    const inheriting = Object.assign(Object.create({ psk: message }), options);
    await expect(attempt(inheriting)).rejects.toThrow('options.psk');
  });

  it('takes undefined for absent', async () => {
    await expect(attempt({ ...options, psk: undefined })).resolves.toBeDefined();
  });

  it('refuses what only looks like no options', async () => {
    for (const given of [new Map(Object.entries(options)), Promise.resolve(options), 0]) {
      await expect(attempt(given)).rejects.toThrow('options must be an object');
    }
  });
});
