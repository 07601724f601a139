// Who answers this browser: the server, its stand-in on the static site, or a man in the middle.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { Curve } from 'binary-curves';
import { sign } from 'binary-curves/ecdsa';
import {
  type Answer,
  type Identity,
  type Offer,
  replyTo,
  type Sealed,
  transcriptOf,
} from '../../messages.ts';
import { ask } from '../api.ts';
import { deriveKeys, open, seal } from './session-keys.ts';

/** The answer to this browser's public key. */
export interface Peer {
  readonly publicKey: Uint8Array;
  readonly signature: Uint8Array;
  /** The real server's, which a browser could not normally see. */
  readonly fingerprint: string;
  readonly implementation: string;
  /** The fingerprints of a man in the middle, if there is one. */
  readonly intruder?: { readonly towardsBrowser: string; readonly towardsServer: string };
  send(message: Sealed, onOverheard: (text: string) => void): Promise<Sealed>;
}

export interface Server {
  readonly identityKey: Uint8Array;
  connect(clientKey: Uint8Array): Promise<Peer>;
}

export async function realServer(curve: Curve, signal: AbortSignal): Promise<Server> {
  const identity = await ask<Identity>('identity', { curve: curve.name }, signal);
  return {
    identityKey: hexToBytes(identity.publicKey),
    async connect(clientKey) {
      const offer: Offer = { curve: curve.name, publicKey: bytesToHex(clientKey) };
      const { session, ...answer } = await ask<Answer>('exchange', offer, signal);
      return {
        ...answer,
        publicKey: hexToBytes(answer.publicKey),
        signature: hexToBytes(answer.signature),
        send: (message) => ask<Sealed>('message', { session, ...message }, signal),
      };
    },
  };
}

/** The server's part of an exchange, but for the signature. */
async function respond(curve: Curve, clientKey: Uint8Array) {
  const { secretKey, publicKey } = curve.keygen();
  const transcript = transcriptOf(clientKey, publicKey);
  return { publicKey, transcript, ...(await deriveKeys(curve, secretKey, clientKey, transcript)) };
}

const localIdentities = new Map<Curve, ReturnType<Curve['keygen']>>();

export function localServer(curve: Curve): Server {
  const identity = localIdentities.get(curve) ?? curve.keygen();
  localIdentities.set(curve, identity);
  return {
    identityKey: identity.publicKey,
    async connect(clientKey) {
      const { publicKey, transcript, toServer, toClient, fingerprint } = await respond(
        curve,
        clientKey,
      );
      return {
        publicKey,
        signature: sign(curve, transcript, identity.secretKey),
        fingerprint,
        implementation: `${curve.backend()}, in this page`,
        send: async (message) => seal(toClient, replyTo(await open(toServer, message))),
      };
    },
  };
}

/** Makes one exchange with each side, and reads what he passes between them. */
export function withIntruder(curve: Curve, server: Server): Server {
  return {
    identityKey: server.identityKey,
    async connect(clientKey) {
      const own = curve.keygen();
      const real = await server.connect(own.publicKey);
      const transcript = transcriptOf(own.publicKey, real.publicKey);
      const far = await deriveKeys(curve, own.secretKey, real.publicKey, transcript);
      const near = await respond(curve, clientKey);
      return {
        ...real,
        publicKey: near.publicKey,
        intruder: { towardsBrowser: near.fingerprint, towardsServer: far.fingerprint },
        async send(message, onOverheard) {
          const text = await open(near.toServer, message);
          onOverheard(text);
          const reply = await real.send(await seal(far.toServer, text), onOverheard);
          return seal(near.toClient, await open(far.toClient, reply));
        },
      };
    },
  };
}
