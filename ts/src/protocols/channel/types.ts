// The public types. They are structural, so that they need neither the DOM's types nor Node's.
import type { Bytes, Signal } from '../../base/types.ts';

/** A `WebSocket`, the platform's or `ws`'s, or an ordered and reliable `RTCDataChannel`. */
export interface Socket {
  readonly readyState: number | string;
  send(data: never): void;
  close(): void;
  addEventListener(type: never, listener: never): void;
}

/** Web streams of bytes, such as `Duplex.toWeb(socket)` gives. */
export interface Streams {
  readonly readable: { getReader(): unknown };
  readonly writable: { getWriter(): unknown };
}

/** The channel takes it over, and closes it in the end. A socket may still be opening. */
export type Transport = Socket | Streams;

/** The one public key to accept, or a judge of a compressed public key. Only `true` accepts. */
export type Peer = Uint8Array | ((publicKey: Bytes) => boolean | Promise<boolean>);

interface SharedOptions {
  /** What the channel is for. It must be equal on both sides. A string is UTF-8. */
  context?: string | Uint8Array;
  /** Covers the handshake. The default is a time-out of 30 s. */
  signal?: Signal;
  /** The longest message that we receive. The default is 16 MiB. */
  maxMessageBytes?: number;
}

export interface ConnectOptions extends SharedOptions {
  /** Our long-term secret key. Without it, the other side must accept `'anonymous'`. */
  identity?: Uint8Array;
  peer: Peer;
}

export interface AcceptOptions extends SharedOptions {
  /** Our long-term secret key. */
  identity: Uint8Array;
  /** With `'anonymous'`, anyone may connect, and must do so without an identity. */
  peer: Peer | 'anonymous';
}

/**
 * A loop over it gives whole messages, in order, once each. The loop ends when the peer closes, and
 * throws if the channel fails. Leaving a loop early keeps the channel open, for a later loop.
 */
export interface Channel extends AsyncIterable<Bytes> {
  /** Compressed; undefined for an anonymous client. */
  readonly peerPublicKey: Bytes | undefined;

  /** The handshake hash: the same on both sides, and different for every channel. */
  readonly id: Bytes;

  /**
   * Keeps the order of calls, and resolves when the transport can take more. `message` is read
   * before it returns. A string is UTF-8.
   *
   * @throws {CurveError} CHANNEL_CLOSED.
   */
  send(message: Uint8Array | string): Promise<void>;

  /**
   * Sends what is queued, waits for the peer to do the same, and closes the transport. It never
   * rejects: if the peer does not answer, the loop throws CHANNEL_CLOSED.
   */
  close(): Promise<void>;
}
