// The channel with both of its ends in this thread, and WebCrypto's bare AES-GCM.
import type { Curve } from 'binary-curves';
import { accept, connect } from 'binary-curves/channel';
import { type Case, checkEqual, cycle } from '../case.ts';
import { AES, messageOf } from './jobs.ts';
import { defaultSubject } from './ours.ts';
import type { Eventually, Subject } from './schemes.ts';

type Bytes = Uint8Array<ArrayBuffer>;
type Listener = (event: { data: ArrayBuffer }) => void;

const NOTE =
  'channel: both ends are timed, over sockets in memory, as its rivals have no transport.';

function socketPair() {
  const listeners: Record<string, Listener>[] = [{}, {}];
  const socket = (side: number) => ({
    readyState: 1,
    addEventListener(type: string, listener: Listener): void {
      (listeners[side] as Record<string, Listener>)[type] = listener;
    },
    send: (frame: Bytes) => listeners[1 - side]?.message?.({ data: frame.buffer }),
    close() {},
  });
  return [socket(0), socket(1)] as const;
}

/** `load` gives a function that encrypts a message and decrypts it again. */
export function messageCase(
  subject: Subject,
  load: () => Eventually<(message: Bytes) => Eventually<Uint8Array | ArrayBuffer>>,
): Case {
  return {
    ...subject,
    operation: 'channel-message',
    async prepare() {
      const [carry, message] = [await load(), messageOf(64 * 1024)];
      checkEqual(new Uint8Array(await carry(message)), message, 'message');
      return cycle([message], carry);
    },
  };
}

export function channelCases(curve: Curve): Case[] {
  const ours = defaultSubject(curve);
  if (!ours) return [];
  const subject = { ...ours, note: NOTE };
  const [client, server] = [curve.keygen(), curve.keygen()];
  function handshake() {
    const [near, far] = socketPair();
    return Promise.all([
      connect(curve, near, { identity: client.secretKey, peer: server.publicKey }),
      accept(curve, far, { identity: server.secretKey, peer: client.publicKey }),
    ]);
  }
  return [
    {
      ...subject,
      operation: 'channel-handshake',
      async prepare() {
        const [near, far] = await handshake();
        checkEqual(near.id, far.id, 'handshake hash');
        return cycle([0], handshake);
      },
    },
    messageCase(subject, async () => {
      const [near, far] = await handshake();
      const received = far[Symbol.asyncIterator]();
      return async (message) => (await Promise.all([near.send(message), received.next()]))[1].value;
    }),
  ];
}

export function webCryptoMessageCase(): Case {
  return messageCase({ curve: 'aes-gcm', implementation: 'WebCrypto', kind: 'rival' }, async () => {
    const { subtle } = crypto;
    const key = await subtle.generateKey(AES, false, ['encrypt', 'decrypt']);
    const gcm = { ...AES, iv: new Uint8Array(12) };
    return async (message) => subtle.decrypt(gcm, key, await subtle.encrypt(gcm, key, message));
  });
}
