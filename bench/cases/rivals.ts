// The rivals that run both in Node and in a browser.
import { x25519 } from '@noble/curves/ed25519.js';
import { p256 } from '@noble/curves/nist.js';
import type Sodium from 'libsodium-wrappers';
import { type Case, Unavailable } from '../case.ts';
import {
  AES,
  derivationCases,
  HKDF,
  requireWebCrypto,
  sealingCases,
  signatureCases,
} from './jobs.ts';
import { exchangeCases, type KeyAgreement, type Subject } from './schemes.ts';

interface KeyAlgorithm {
  readonly name: string;
  readonly namedCurve?: string;
  readonly hash?: string;
}

function webCrypto(curve: string): Subject {
  const note =
    'WebCrypto: calls are awaited one at a time, on CryptoKeys made ahead; no key is imported or exported.';
  return { curve, implementation: 'WebCrypto', kind: 'rival', note };
}

async function webCryptoKeygen(algorithm: KeyAlgorithm, usages: KeyUsage[]) {
  requireWebCrypto();
  async function keygen() {
    const pair = (await crypto.subtle.generateKey(algorithm, false, usages)) as CryptoKeyPair;
    return { secretKey: pair.privateKey, publicKey: pair.publicKey };
  }
  await keygen().catch((error: Error) => {
    if (error.name !== 'NotSupportedError') throw error;
    throw new Unavailable(`this WebCrypto has no ${algorithm.name}`);
  });
  return keygen;
}

function webCryptoAgreement(algorithm: KeyAlgorithm) {
  return async (): Promise<KeyAgreement<CryptoKey, CryptoKey>> => ({
    keygen: await webCryptoKeygen(algorithm, ['deriveBits', 'deriveKey']),
    sharedSecret: (secretKey, publicKey) =>
      crypto.subtle.deriveBits({ name: algorithm.name, public: publicKey }, secretKey, 256),
  });
}

function webCryptoX25519Cases(): Case[] {
  const name = 'X25519';
  const load = webCryptoAgreement({ name });
  const material = (secretKey: CryptoKey, publicKey: CryptoKey, usage: KeyUsage) =>
    crypto.subtle.deriveKey({ name, public: publicKey }, secretKey, 'HKDF', false, [usage]);
  return [
    ...derivationCases(webCrypto('x25519'), load, {
      async 'derive-key'(secretKey, publicKey) {
        const secret = await material(secretKey, publicKey, 'deriveKey');
        return crypto.subtle.deriveKey(HKDF, secret, AES, false, ['encrypt', 'decrypt']);
      },
      'derive-bytes': async (secretKey, publicKey) =>
        crypto.subtle.deriveBits(HKDF, await material(secretKey, publicKey, 'deriveBits'), 256),
    }),
    ...exchangeCases(webCrypto('x25519'), load),
  ];
}

function webCryptoSignatureCases(curve: string, algorithm: KeyAlgorithm): Case[] {
  return signatureCases<CryptoKey, CryptoKey>(webCrypto(curve), async () => ({
    keygen: await webCryptoKeygen(algorithm, ['sign', 'verify']),
    sign: (message, key) => crypto.subtle.sign(algorithm, key, message),
    verify: (signature, message, key) => crypto.subtle.verify(algorithm, key, signature, message),
  }));
}

function sodiumCases(): Case[] {
  const subject: Subject = { curve: 'x25519', implementation: 'libsodium', kind: 'rival' };
  let sodium: typeof Sodium;
  async function load() {
    sodium = (await import('libsodium-wrappers')).default;
    await sodium.ready;
    return {
      // Its quickest way: crypto_box_keypair takes about three times as long.
      keygen() {
        const secretKey: Uint8Array = crypto.getRandomValues(new Uint8Array(32));
        return { secretKey, publicKey: sodium.crypto_scalarmult_base(secretKey) };
      },
      sharedSecret: (own: Uint8Array, peer: Uint8Array) => sodium.crypto_scalarmult(own, peer),
      seal: (message: Uint8Array, peer: Uint8Array) => sodium.crypto_box_seal(message, peer),
    };
  }
  return [
    ...sealingCases(subject, load, {
      open: (sealed, keys) => sodium.crypto_box_seal_open(sealed, keys.publicKey, keys.secretKey),
    }),
    ...exchangeCases(subject, load),
  ];
}

function noble(curve: string): Subject {
  return { curve, implementation: '@noble/curves', kind: 'rival' };
}

function nobleCases(curve: string, scheme: typeof x25519 | typeof p256): Case[] {
  return exchangeCases<Uint8Array, Uint8Array>(noble(curve), () => ({
    keygen: () => scheme.keygen(),
    sharedSecret: (secretKey, publicKey) => scheme.getSharedSecret(secretKey, publicKey),
  }));
}

export function portableRivals(): Case[] {
  return [
    ...webCryptoX25519Cases(),
    // WebKitGTK never answers when its Ed25519 is given a long message.
    ...webCryptoSignatureCases('ed25519', { name: 'Ed25519' }).filter(
      ({ operation }) => !operation.endsWith('-1mib'),
    ),
    ...exchangeCases(webCrypto('p256'), webCryptoAgreement({ name: 'ECDH', namedCurve: 'P-256' })),
    ...webCryptoSignatureCases('p256', { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }),
    ...sodiumCases(),
    ...nobleCases('x25519', x25519),
    ...nobleCases('p256', p256),
    ...signatureCases<Uint8Array, Uint8Array>(noble('p256'), () => p256),
  ];
}
