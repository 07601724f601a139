// DHKEM(Group, HKDF-SHA256) of RFC 9180, section 4.1, as a KEM of the `hpke` package.
import { concat, I2OSP, type KEM, type Key, type KeyPair } from 'hpke';
import { labelledKdf } from './kdf.ts';

/** All that the KEM asks of a curve, so that its tests can give it a curve with a known answer. */
export interface DhGroup {
  readonly name: string;
  readonly kemId: number;
  readonly orderBits: number;
  readonly publicKeyBytes: number;
  randomSecretKey(): Uint8Array;
  isValidSecretKey(secretKey: Uint8Array): boolean;
  /** The next two check a key and return a copy, a public key in the KEM's one encoding. */
  readSecretKey(secretKey: Uint8Array): Uint8Array;
  readPublicKey(publicKey: Uint8Array): Uint8Array;
  getPublicKey(secretKey: Uint8Array): Uint8Array;
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array;
}

const SECRET_BYTES = 32;
const MAX_CANDIDATES = 256;

/** A key keeps its bytes here, where neither a log nor JSON shows them. */
const KEY_BYTES = /* @__PURE__ */ new WeakMap<Key, Uint8Array>();

function bytesOf(group: DhGroup, key: Key, type: string): Uint8Array {
  const bytes = KEY_BYTES.get(key);
  if (bytes && key.type === type && key.algorithm.name === group.name) return bytes;
  throw new TypeError(`key must be a ${type} key that a ${group.name} KEM made or deserialized`);
}

function makeKey({ name }: DhGroup, type: string, bytes: Uint8Array, extractable = true): Key {
  const key = Object.freeze({ algorithm: Object.freeze({ name }), type, extractable });
  KEY_BYTES.set(key, bytes);
  return key;
}

/** For a key that will not be used again. */
export function wipeKey(key: Key): void {
  KEY_BYTES.get(key)?.fill(0);
}

export function dhkem(group: DhGroup): KEM {
  const { extract, expand } = labelledKdf(group.kemId);
  const secretKeyBytes = Math.ceil(group.orderBits / 8);

  const keyPair = (secretKey: Uint8Array, extractable: boolean): KeyPair => ({
    privateKey: makeKey(group, 'private', secretKey, extractable),
    publicKey: makeKey(group, 'public', group.getPublicKey(secretKey)),
  });

  async function extractAndExpand(dh: Uint8Array, context: Uint8Array): Promise<Uint8Array> {
    const prk = await extract('eae_prk', dh).finally(() => dh.fill(0));
    return expand(prk, 'shared_secret', context, SECRET_BYTES).finally(() => prk.fill(0));
  }

  /** Section 7.1.3. The time shows how many candidates were refused, and nothing of the last. */
  async function deriveSecretKey(prk: Uint8Array): Promise<Uint8Array> {
    for (let counter = 0; counter < MAX_CANDIDATES; counter++) {
      const candidate = await expand(prk, 'candidate', I2OSP(counter, 1), secretKeyBytes);
      candidate[0] = (candidate[0] as number) & (0xff >> (8 * secretKeyBytes - group.orderBits));
      if (group.isValidSecretKey(candidate)) return candidate;
      candidate.fill(0);
    }
    throw new Error(`None of ${MAX_CANDIDATES} candidates is a ${group.name} secret key`);
  }

  return {
    id: group.kemId,
    type: 'KEM',
    name: `DHKEM(${group.name}, HKDF-SHA256)`,
    Nsecret: SECRET_BYTES,
    Nenc: group.publicKeyBytes,
    Npk: group.publicKeyBytes,
    Nsk: secretKeyBytes,

    GenerateKeyPair: async (extractable) => keyPair(group.randomSecretKey(), extractable),

    async DeriveKeyPair(ikm, extractable) {
      const prk = await extract('dkp_prk', ikm);
      return keyPair(await deriveSecretKey(prk).finally(() => prk.fill(0)), extractable);
    },

    SerializePublicKey: async (key) => bytesOf(group, key, 'public').slice(),

    DeserializePublicKey: async (bytes) => makeKey(group, 'public', group.readPublicKey(bytes)),

    async SerializePrivateKey(key) {
      const bytes = bytesOf(group, key, 'private');
      if (!key.extractable) throw new TypeError('key must be extractable');
      return bytes.slice();
    },

    DeserializePrivateKey: async (bytes, extractable) =>
      makeKey(group, 'private', group.readSecretKey(bytes), extractable),

    async Encap(pkR) {
      const recipient = bytesOf(group, pkR, 'public');
      const ephemeral = group.randomSecretKey();
      try {
        const enc = group.getPublicKey(ephemeral);
        const dh = group.getSharedSecret(ephemeral, recipient);
        return { enc, shared_secret: await extractAndExpand(dh, concat(enc, recipient)) };
      } finally {
        ephemeral.fill(0);
      }
    },

    async Decap(enc, skR, pkR) {
      const secretKey = bytesOf(group, skR, 'private');
      const recipient = pkR ? bytesOf(group, pkR, 'public') : group.getPublicKey(secretKey);
      const context = concat(enc, recipient);
      return extractAndExpand(group.getSharedSecret(secretKey, enc), context);
    },
  };
}
