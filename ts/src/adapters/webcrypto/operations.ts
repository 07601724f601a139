// ECDSA and ECDH with our keys, by the specification's steps.
import { tagOf, wrongType } from '../../base/arguments.ts';
import { pinnedBytes, withSecrets } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import * as ecdsa from '../../protocols/ecdsa/ecdsa.ts';
import { type Dictionary, nameOf, readBytes, readHash, refusal, required } from './arguments.ts';
import { type KeySlots, slotsOf } from './crypto-key.ts';

/** A usage belongs to one algorithm and one type of key, so this checks those too. */
function checkUsage(key: KeySlots, usage: KeyUsage): void {
  if (!key.usages.includes(usage)) {
    throw refusal('InvalidAccessError', `The key does not have the usage ${usage}`);
  }
}

export function sign(algorithm: unknown, key: KeySlots, data: unknown): ArrayBuffer {
  const message = readBytes(data, 'data');
  const hash = readHash(algorithm);
  checkUsage(key, 'sign');
  // The platforms' signatures are random, too.
  const options = { hash, extraEntropy: true };
  return ecdsa.sign(key.curve, message, key.secretKey as Bytes, options).buffer;
}

export function verify(
  algorithm: unknown,
  key: KeySlots,
  signature: unknown,
  data: unknown,
): boolean {
  const claimed = readBytes(signature, 'signature');
  const message = readBytes(data, 'data');
  const hash = readHash(algorithm);
  checkUsage(key, 'verify');
  return ecdsa.verify(key.curve, claimed, message, key.publicKey, { hash });
}

/** Undefined for a key of the platform, which is on no curve of ours. */
export function readPeer(algorithm: unknown): KeySlots | undefined {
  const peer = required(algorithm, 'public');
  if (tagOf(peer) !== 'CryptoKey') throw wrongType('algorithm.public', 'a CryptoKey', peer);
  return slotsOf(peer);
}

/** The first `length` bits of the shared x coordinate, or with null all of it. */
export function derive(
  key: KeySlots,
  usage: 'deriveBits' | 'deriveKey',
  peer: KeySlots | undefined,
  length: number | null,
): Bytes {
  const { curve, secretKey } = key;
  checkUsage(key, usage);
  if (peer?.name !== 'ECDH' || peer.secretKey || peer.curve.name !== curve.name) {
    throw refusal(
      'InvalidAccessError',
      `algorithm.public must be a public ECDH key on ${curve.name}`,
    );
  }
  const available = 8 * curve.lengths.sharedSecret;
  const bits = length ?? available;
  if (bits > available) {
    throw refusal('OperationError', `${curve.name} gives ${available} bits: derive more with HKDF`);
  }
  return withSecrets((hold) => {
    const secret = hold(curve.getSharedSecret(secretKey as Bytes, peer.publicKey));
    const result = pinnedBytes(Math.ceil(bits / 8));
    for (let i = 0; i < result.length; i++) {
      result[i] = (secret[i] as number) & (0xff00 >> Math.min(8, bits - 8 * i));
    }
    return result;
  });
}

/** The specification's "get key length", in bits. */
export function keyLengthOf(algorithm: unknown): number | null {
  const name = nameOf(algorithm);
  switch (name) {
    case 'AES-CBC':
    case 'AES-CTR':
    case 'AES-GCM':
    case 'AES-KW': {
      const length = Number(required(algorithm, 'length'));
      if ([128, 192, 256].includes(length)) return length;
      throw refusal('OperationError', 'An AES key has 128, 192 or 256 bits');
    }
    case 'HMAC': {
      const blockBits = ['SHA-1', 'SHA-256'].includes(readHash(algorithm)) ? 512 : 1024;
      const { length = blockBits } = algorithm as Dictionary;
      if (Number(length) >= 1) return Math.trunc(Number(length));
      throw new TypeError("An HMAC key's length must be positive");
    }
    case 'HKDF':
    case 'PBKDF2':
      return null;
    case undefined:
      throw new TypeError('derivedKeyType needs "name"');
    default:
      throw refusal('NotSupportedError', 'derivedKeyType must be AES, HMAC, HKDF or PBKDF2');
  }
}
