// DHKEM(Group, HKDF-SHA256) of RFC 9180, section 4.1.
import { wipe, withSecrets } from '../../base/secrets.ts';
import type { Bytes, KeyPair } from '../../base/types.ts';
import type { Mac } from '../../engine/hkdf.ts';
import { labelledKdf, NOTHING } from './kdf.ts';

/** All that the KEM asks of a curve, so that its tests can give it a curve with a known answer. */
export interface DhGroup extends Mac {
  readonly name: string;
  readonly kemId: number;
  readonly orderBits: number;
  readonly publicKeyBytes: number;
  keygen(): KeyPair;
  isValidSecretKey(secretKey: Uint8Array): boolean;
  /** Checks a public key, and gives a copy in the KEM's one encoding. */
  readPublicKey(publicKey: Uint8Array): Bytes;
  getPublicKey(secretKey: Uint8Array): Bytes;
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Bytes;
}

export interface Dhkem {
  readonly secretKeyBytes: number;
  deriveSecretKey(ikm: Uint8Array): Bytes;
  /** `recipient` is in the KEM's encoding, here and in `decapsulate`. */
  encapsulate(recipient: Uint8Array): { enc: Bytes; sharedSecret: Bytes };
  decapsulate(enc: Uint8Array, secretKey: Uint8Array, recipient?: Uint8Array): Bytes;
}

export const SECRET_BYTES = 32;
const MAX_CANDIDATES = 256;

export function dhkem(group: DhGroup): Dhkem {
  const secretKeyBytes = Math.ceil(group.orderBits / 8);
  const { extractor, expander } = labelledKdf('KEM', group.kemId);
  const extractDh = extractor('eae_prk');
  const expandSecret = expander('shared_secret', SECRET_BYTES);
  const extractSeed = extractor('dkp_prk');
  const expandCandidate = expander('candidate', secretKeyBytes);

  return {
    secretKeyBytes,

    // Section 7.1.3. The time shows how many candidates were refused, and nothing of the last.
    deriveSecretKey: (ikm) =>
      withSecrets((hold) => {
        const prk = hold(extractSeed(group, NOTHING, ikm));
        for (let counter = 0; counter < MAX_CANDIDATES; counter++) {
          const candidate = expandCandidate(group, prk, Uint8Array.of(counter));
          candidate[0] =
            (candidate[0] as number) & (0xff >> (8 * secretKeyBytes - group.orderBits));
          if (group.isValidSecretKey(candidate)) return candidate;
          wipe(candidate);
        }
        throw new Error(`None of ${MAX_CANDIDATES} candidates is a ${group.name} secret key`);
      }),

    encapsulate: (recipient) =>
      withSecrets((hold) => {
        const { secretKey, publicKey: enc } = group.keygen();
        const dh = hold(group.getSharedSecret(hold(secretKey), recipient));
        const prk = hold(extractDh(group, NOTHING, dh));
        return { enc, sharedSecret: expandSecret(group, prk, enc, recipient) };
      }),

    decapsulate: (enc, secretKey, recipient) =>
      withSecrets((hold) => {
        const prk = hold(extractDh(group, NOTHING, hold(group.getSharedSecret(secretKey, enc))));
        return expandSecret(group, prk, enc, recipient ?? group.getPublicKey(secretKey));
      }),
  };
}
