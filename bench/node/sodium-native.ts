// libsodium as a Node addon.
import { createRequire } from 'node:module';
import { type Case, check } from '../case.ts';
import { sealingCases, signatureCases } from '../cases/jobs.ts';
import { exchangeCases, type KeyPair, type Subject } from '../cases/schemes.ts';

const sodium = createRequire(import.meta.url)('sodium-native');
const NOTE =
  'sodium-native: each result goes into a new Buffer.allocUnsafe; opening takes both keys.';

function subject(curve: string): Subject {
  return { curve, implementation: 'sodium-native', kind: 'rival', note: NOTE };
}

const X25519 = {
  // Its quickest way: crypto_box_keypair takes longer.
  keygen(): KeyPair {
    const [secretKey, publicKey] = [Buffer.allocUnsafe(32), Buffer.allocUnsafe(32)];
    sodium.randombytes_buf(secretKey);
    sodium.crypto_scalarmult_base(publicKey, secretKey);
    return { secretKey, publicKey };
  },
  sharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array {
    const secret = Buffer.allocUnsafe(32);
    sodium.crypto_scalarmult(secret, secretKey, publicKey);
    return secret;
  },
  seal(message: Uint8Array, publicKey: Uint8Array): Uint8Array {
    const sealed = Buffer.allocUnsafe(message.length + sodium.crypto_box_SEALBYTES);
    sodium.crypto_box_seal(sealed, message, publicKey);
    return sealed;
  },
};

function open(sealed: Uint8Array, { secretKey, publicKey }: KeyPair): Uint8Array {
  const message = Buffer.allocUnsafe(sealed.length - sodium.crypto_box_SEALBYTES);
  check(sodium.crypto_box_seal_open(message, sealed, publicKey, secretKey), 'it did not open');
  return message;
}

const ED25519 = {
  keygen(): KeyPair {
    const [secretKey, publicKey] = [Buffer.alloc(64), Buffer.alloc(32)];
    sodium.crypto_sign_keypair(publicKey, secretKey);
    return { secretKey, publicKey };
  },
  sign(message: Uint8Array, secretKey: Uint8Array): Uint8Array {
    const signature = Buffer.allocUnsafe(64);
    sodium.crypto_sign_detached(signature, message, secretKey);
    return signature;
  },
  verify: sodium.crypto_sign_verify_detached,
};

export function sodiumNativeCases(): Case[] {
  return [
    ...sealingCases(subject('x25519'), () => X25519, { open }),
    ...exchangeCases(subject('x25519'), () => X25519),
    ...signatureCases(subject('ed25519'), () => ED25519),
  ];
}
