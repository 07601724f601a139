// A recipient and an identity for the `age-encryption` package, which streams files in age's format.
import { assertBytes, copyBytes } from '../../base/arguments.ts';
import type { CurveError } from '../../base/errors.ts';
import type { Bytes, Curve } from '../../base/types.ts';
import { TAG_BYTES } from '../../host/aes-gcm.ts';
import { groupOf } from './group.ts';
import { open, seal } from './seal.ts';

/** One recipient's entry in a file's header. */
interface Stanza {
  readonly args: string[];
  readonly body: Uint8Array;
}

interface AgeRecipient {
  wrapFileKey(fileKey: Uint8Array): Promise<Stanza[]>;
}

interface AgeIdentity {
  unwrapFileKey(stanzas: readonly Stanza[]): Promise<Bytes | null>;
}

const STANZA_TYPE = 'binary-curves';
const CONTEXT = { info: 'age-encryption.org/binary-curves' };
const FILE_KEY_BYTES = 16;

/**
 * For `Encrypter.addRecipient`.
 *
 * @throws {CurveError} INVALID_PUBLIC_KEY.
 */
export function ageRecipient(curve: Curve, publicKey: Uint8Array): AgeRecipient {
  const group = groupOf(curve);
  assertBytes(publicKey, 'publicKey');
  const recipient = group.readPublicKey(publicKey);
  return {
    wrapFileKey: async (fileKey) => [
      { args: [STANZA_TYPE, group.name], body: await seal(curve, recipient, fileKey, CONTEXT) },
    ],
  };
}

/**
 * For `Decrypter.addIdentity`. It keeps a copy of the key, and passes over others' stanzas.
 *
 * @throws {CurveError} INVALID_SECRET_KEY.
 */
export function ageIdentity(curve: Curve, secretKey: Uint8Array): AgeIdentity {
  const group = groupOf(curve);
  const pair = { publicKey: group.getPublicKey(secretKey), secretKey: copyBytes(secretKey) };
  const mayBeOurs = ({ args, body }: Stanza): boolean =>
    args.length === 2 &&
    args[0] === STANZA_TYPE &&
    args[1] === group.name &&
    body.length === group.publicKeyBytes + FILE_KEY_BYTES + TAG_BYTES;
  return {
    async unwrapFileKey(stanzas) {
      for (const { body } of stanzas.filter(mayBeOurs)) {
        try {
          return await open(curve, pair, body, CONTEXT);
        } catch (error) {
          if ((error as CurveError).code !== 'DECRYPTION_FAILED') throw error;
        }
      }
      return null;
    },
  };
}
