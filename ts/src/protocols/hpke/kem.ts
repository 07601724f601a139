// The KEM as the `hpke` package takes it.
import type { KEM, KEMFactory, Key, KeyPair } from 'hpke';
import { copyBytes } from '../../base/arguments.ts';
import type { Curve } from '../../base/types.ts';
import { type DhGroup, dhkem, SECRET_BYTES } from './dhkem.ts';
import { groupOf } from './group.ts';

/** A key keeps its bytes here, where neither a log nor JSON shows them. */
const KEY_BYTES = /* @__PURE__ */ new WeakMap<Key, Uint8Array>();

export function kemOf(group: DhGroup): KEM {
  const { secretKeyBytes, deriveSecretKey, encapsulate, decapsulate } = dhkem(group);

  function bytesOf(key: Key, type: string): Uint8Array {
    const bytes = KEY_BYTES.get(key);
    if (bytes && key.type === type && key.algorithm.name === group.name) return bytes;
    throw new TypeError(`key must be a ${type} key that a ${group.name} KEM made or deserialized`);
  }

  function makeKey(type: string, bytes: Uint8Array, extractable = true): Key {
    const key = Object.freeze({
      algorithm: Object.freeze({ name: group.name }),
      type,
      extractable,
    });
    KEY_BYTES.set(key, bytes);
    return key;
  }

  /** Making the public key also checks the secret one. */
  function makePair(secretKey: Uint8Array, extractable: boolean): KeyPair {
    return {
      publicKey: makeKey('public', group.getPublicKey(secretKey)),
      privateKey: makeKey('private', secretKey, extractable),
    };
  }

  return {
    id: group.kemId,
    type: 'KEM',
    name: `DHKEM(${group.name}, HKDF-SHA256)`,
    Nsecret: SECRET_BYTES,
    Nenc: group.publicKeyBytes,
    Npk: group.publicKeyBytes,
    Nsk: secretKeyBytes,

    async GenerateKeyPair(extractable) {
      const { secretKey, publicKey } = group.keygen();
      return {
        publicKey: makeKey('public', publicKey),
        privateKey: makeKey('private', secretKey, extractable),
      };
    },

    DeriveKeyPair: async (ikm, extractable) => makePair(deriveSecretKey(ikm), extractable),

    SerializePublicKey: async (key) => bytesOf(key, 'public').slice(),

    DeserializePublicKey: async (bytes) => makeKey('public', group.readPublicKey(bytes)),

    async SerializePrivateKey(key) {
      const bytes = bytesOf(key, 'private');
      if (!key.extractable) throw new TypeError('key must be extractable');
      return bytes.slice();
    },

    async DeserializePrivateKey(bytes, extractable) {
      // This throws the error that says what is wrong with a key.
      if (!group.isValidSecretKey(bytes)) group.getPublicKey(bytes);
      return makeKey('private', copyBytes(bytes), extractable);
    },

    async Encap(pkR) {
      const { enc, sharedSecret } = encapsulate(bytesOf(pkR, 'public'));
      return { enc, shared_secret: sharedSecret };
    },

    Decap: async (enc, skR, pkR) =>
      decapsulate(enc, bytesOf(skR, 'private'), pkR && bytesOf(pkR, 'public')),
  };
}

/**
 * DHKEM on this curve with HKDF-SHA256, for the `hpke` package's `CipherSuite`, which adds
 * sessions, exported secrets and pre-shared keys. Its public keys are compressed.
 */
export function kem(curve: Curve): KEMFactory {
  const group = groupOf(curve);
  return () => kemOf(group);
}
