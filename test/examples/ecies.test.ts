import { createHmac } from 'node:crypto';
import { k163 } from 'binary-curves';
import { importKey } from 'binary-curves/keys';
import { describe, expect, it } from 'vitest';
import {
  aesCbcScheme,
  decrypt,
  encrypt,
  sec1Scheme,
  xorScheme,
} from '../../examples/ecies/ecies.mjs';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { fromHex, toHex } from '../support/bytes.ts';
import { isBuilt } from '../support/curves.ts';
import { generated, published } from '../support/vectors.ts';

const { plaintext, cases } = generated('ecies');
const gec2 = published('gec2');
const aesCbc = aesCbcScheme(new Uint8Array(16));

for (const { from, pkcs8, ciphertext } of cases) {
  it.runIf(isBuilt(from.includes('Crypto++') ? 'sect233r1' : 'sect163k1'))(
    `decrypts ${from}`,
    () => {
      const { curve, secretKey } = importKey(pkcs8);
      const scheme = from.includes('AES') ? aesCbc : xorScheme;
      expect(`${Buffer.from(decrypt(curve, secretKey, fromHex(ciphertext), scheme))}`).toBe(
        plaintext,
      );
    },
  );
}

describe.runIf(isBuilt('sect163k1'))('on K-163', () => {
  const known = Buffer.from('STATUS: all is well, and nothing needs to be done');
  const SCHEMES = Object.entries({ xorScheme, aesCbc, sec1: sec1Scheme(known.length) });

  it('runs', async () => {
    const { stdout } = await runToEnd(process.execPath, ['examples/ecies/main.mjs']);
    expect(stdout).toBe('77 bytes hold "reading 42 kWh"\n');
  });

  it.skipIf(!gec2)("decrypts GEC 2's message", () => {
    const { ephemeralPublicKey, ciphertext, tag, message } = gec2.ecaes;
    const sent = fromHex(ephemeralPublicKey + ciphertext + tag);
    const scheme = sec1Scheme(message.length / 2);
    expect(toHex(decrypt(k163, fromHex(gec2.v.staticSecretKey), sent, scheme))).toBe(message);
  });

  it.each(SCHEMES)('%s opens its own message, unless it is altered or cut', (_, scheme) => {
    const { secretKey, publicKey } = k163.keygen();
    const sent = encrypt(k163, publicKey, known, scheme);
    expect(toHex(decrypt(k163, secretKey, sent, scheme))).toBe(toHex(known));
    for (let at = 0; at < sent.length; at++) {
      for (const bad of [sent.subarray(0, at), sent.with(at, sent[at] ^ 1)]) {
        expect(() => decrypt(k163, secretKey, bad, scheme)).toThrow();
      }
    }
  });

  it("refuses the shorter message that a known plaintext lets one make in SEC 1's scheme", () => {
    const { secretKey, publicKey } = k163.keygen();
    const scheme = sec1Scheme(known.length);
    const sent = encrypt(k163, publicKey, known, scheme);
    const stream = known.map((byte, i) => byte ^ sent[43 + i]);
    const ciphertext = Buffer.from('OPEN').map((byte, i) => byte ^ stream[i]);
    const tag = createHmac('sha1', stream.subarray(4, 24)).update(ciphertext).digest();
    const forged = Buffer.concat([sent.subarray(0, 43), ciphertext, tag]);
    expect(`${Buffer.from(decrypt(k163, secretKey, forged, sec1Scheme(4)))}`).toBe('OPEN');
    expect(() => decrypt(k163, secretKey, forged, scheme)).toThrow('must be 49 bytes');
  });
});
