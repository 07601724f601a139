// This browser's half of the exchange: what it makes of the key that it received, and why.
import type { Curve } from 'binary-curves';
import { verify } from 'binary-curves/ecdsa';
import { transcriptOf } from '../../messages.ts';
import type { Notice } from '../dom.ts';
import { readPastedKey } from './pasted-key.ts';
import type { Peer } from './peer.ts';
import { deriveKeys, type Keys } from './session-keys.ts';

/** A real client clears its secret key after one use. This one derives again after each edit. */
export interface Handshake {
  readonly curve: Curve;
  readonly secretKey: Uint8Array;
  readonly publicKey: Uint8Array;
  readonly identityKey: Uint8Array;
  readonly peer: Peer;
}

export interface Verdict extends Notice {
  /** Absent if the key or the signature was refused. */
  readonly keys?: Keys;
  /** Whether whoever answers holds the same keys. */
  readonly canSend?: boolean;
}

/** A point and its negative are compressed alike, but for the first byte. */
function isNegative(a: Uint8Array, b: Uint8Array): boolean {
  return a.every((byte, i) => (byte === b[i]) === i > 0);
}

function caught({ peer }: Handshake, received: Uint8Array): Verdict {
  const cause = isNegative(received, peer.publicKey)
    ? 'This is the negative of the key that was sent. It gives the same shared secret, but the signature covers every byte.'
    : 'This key is valid, but it is not the one that the server signed.';
  const dare = peer.intruder ? ' Turn the check off to see what it prevents.' : '';
  return {
    tone: 'bad',
    title: 'Caught: the signature fails.',
    detail: `${cause} No keys were derived.${dare}`,
  };
}

function compare(
  { peer }: Handshake,
  received: Uint8Array,
  keys: Keys,
  isChecked: boolean,
): Verdict {
  if (keys.fingerprint === peer.fingerprint) {
    const title = 'The fingerprints match.';
    const detail = isChecked
      ? 'The signature holds, and both sides hold the same AES-GCM keys.'
      : 'But with the signature unchecked, a real client would not know who answered.';
    return { tone: isChecked ? 'good' : 'warning', title, detail, keys, canSend: true };
  }
  if (keys.fingerprint === peer.intruder?.towardsBrowser) {
    const detail =
      'This browser shares its keys with the man in the middle. Send a message and see.';
    return { tone: 'warning', title: 'Not caught.', detail, keys, canSend: true };
  }
  const detail = isNegative(received, peer.publicKey)
    ? 'This is the negative of the key that was sent. It gives the same shared secret, but both public keys enter the derivation too.'
    : 'This key is valid, but it is someone else’s. Only the signature would tell a real client so.';
  return { tone: 'bad', title: 'The fingerprints differ.', detail, keys };
}

export async function judge(
  handshake: Handshake,
  text: string,
  checksSignature: boolean,
): Promise<Verdict> {
  const { curve, secretKey, publicKey, identityKey, peer } = handshake;
  const received = readPastedKey(curve, text);
  if ('title' in received) return { tone: 'bad', ...received };

  const transcript = transcriptOf(publicKey, received);
  if (checksSignature && !verify(curve, peer.signature, transcript, identityKey)) {
    return caught(handshake, received);
  }
  const keys = await deriveKeys(curve, secretKey, received, transcript);
  return compare(handshake, received, keys, checksSignature);
}
