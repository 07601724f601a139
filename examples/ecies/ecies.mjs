// ECIES as other libraries write it. A message is an ephemeral public key, a ciphertext and an
// HMAC-SHA-1 tag. Where you choose the format, use `seal` of binary-curves/hpke.
import { createCipheriv, createDecipheriv, createHmac, timingSafeEqual } from 'node:crypto';
import { x963Kdf } from 'binary-curves/mqv';

const TAG_BYTES = 20;
const KEY_BYTES = 16;
/** The tag also covers the length of a label, which is empty. */
const NO_LABEL = new Uint8Array(8);

const derive = (parts, length) => x963Kdf(Buffer.concat(parts), length, { hash: 'SHA-1' });
const hmac = (key, ...parts) => createHmac('sha1', key).update(Buffer.concat(parts)).digest();
const xorWith = (stream) => (bytes) => Uint8Array.from(bytes, (byte, i) => byte ^ stream[i]);

// A scheme turns the ephemeral key, the shared secret and a length into a cipher and a MAC.

/** Bouncy Castle's "ECIES" with a 128-bit MAC key, and Crypto++'s ECIES<EC2N>. */
export function xorScheme(point, secret, length) {
  const keys = derive([point, secret], KEY_BYTES + length);
  const xor = xorWith(keys.subarray(KEY_BYTES));
  const tagOf = (ciphertext) => hmac(keys.subarray(0, KEY_BYTES), ciphertext, NO_LABEL);
  return { encipher: xor, decipher: xor, tagOf };
}

/** Bouncy Castle's "ECIESwithAES-CBC" with 128-bit keys. `iv` is its IESParameterSpec's nonce. */
export const aesCbcScheme = (iv) => (point, secret) => {
  const keys = derive([point, secret], 2 * KEY_BYTES);
  const through = (create) => (bytes) => {
    const cipher = create('aes-128-cbc', keys.subarray(0, KEY_BYTES), iv);
    return Buffer.concat([cipher.update(bytes), cipher.final()]);
  };
  const tagOf = (ciphertext) => hmac(keys.subarray(KEY_BYTES), ciphertext, NO_LABEL);
  return { encipher: through(createCipheriv), decipher: through(createDecipheriv), tagOf };
};

/**
 * SEC 1's, as in GEC 2. Its MAC key follows the key stream, so one known plaintext shows the MAC key
 * of shorter messages. It is safe only for the one length that your protocol fixes.
 */
export const sec1Scheme = (expectedLength) => (_point, secret, length) => {
  if (length !== expectedLength) throw new Error(`A message must be ${expectedLength} bytes`);
  const keys = derive([secret], length + TAG_BYTES);
  const xor = xorWith(keys);
  const tagOf = (ciphertext) => hmac(keys.subarray(length), ciphertext);
  return { encipher: xor, decipher: xor, tagOf };
};

export function encrypt(curve, publicKey, plaintext, scheme = xorScheme) {
  if (!(plaintext instanceof Uint8Array)) throw new TypeError('plaintext must be a Uint8Array');
  const ephemeralKey = curve.utils.randomSecretKey();
  const point = curve.getPublicKey(ephemeralKey, false);
  const secret = curve.getSharedSecret(ephemeralKey, publicKey);
  const { encipher, tagOf } = scheme(point, secret, plaintext.length);
  const ciphertext = encipher(plaintext);
  return Buffer.concat([point, ciphertext, tagOf(ciphertext)]);
}

export function decrypt(curve, secretKey, message, scheme = xorScheme) {
  const isCompressed = message[0] < 4;
  const start = isCompressed ? curve.lengths.publicKey : curve.lengths.publicKeyUncompressed;
  if (message.length < start + TAG_BYTES) throw new Error('The message is cut short');
  const point = message.subarray(0, start);
  const ciphertext = message.subarray(start, -TAG_BYTES);
  const secret = curve.getSharedSecret(secretKey, point);
  const { decipher, tagOf } = scheme(point, secret, ciphertext.length);
  if (!timingSafeEqual(message.subarray(-TAG_BYTES), tagOf(ciphertext))) {
    throw new Error('The message was altered, or is for another key or scheme');
  }
  return decipher(ciphertext);
}
