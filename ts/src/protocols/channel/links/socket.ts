// A link over a WebSocket or a data channel: one frame to each of its messages.
import type { Bytes } from '../../../base/types.ts';
import { HIGH_WATER_BYTES } from '../queue.ts';
import { Link, MAX_FRAME_BYTES, transportEnded } from './link.ts';

export interface AnySocket {
  binaryType: string;
  readonly readyState: number | string;
  /** workerd has none. */
  readonly bufferedAmount?: number;
  send(data: Bytes, onSent: () => void): void;
  close(): void;
  addEventListener(type: string, listener: (event: { data?: unknown }) => void): void;
  // A data channel's.
  readonly ordered?: boolean;
  readonly maxRetransmits?: number | null;
  readonly maxPacketLifeTime?: number | null;
  // ws's.
  pause?(): void;
  resume?(): void;
  terminate?(): void;
}

/** What RFC 8831, section 6.6, advises. The connection's own limit is not visible from here. */
const MAX_DATA_CHANNEL_BYTES = 16384;

const MAX_POLL_MS = 64;

/** Text, or a message too long for Noise, becomes an empty frame, which fails every check. */
function frameOf(data: unknown): Uint8Array {
  const isFrame = (data as ArrayBuffer).byteLength <= MAX_FRAME_BYTES;
  return isFrame ? new Uint8Array(data as ArrayBuffer) : new Uint8Array();
}

export class SocketLink extends Link {
  readonly headroom = 0;
  readonly maxFrameBytes: number;
  readonly #socket: AnySocket;
  #isPaused = false;

  constructor(socket: AnySocket) {
    super();
    if (socket.ordered === false || (socket.maxRetransmits ?? socket.maxPacketLifeTime) != null) {
      throw new TypeError('transport must be an ordered, reliable data channel');
    }
    this.#socket = socket;
    this.maxFrameBytes = socket.ordered ? MAX_DATA_CHANNEL_BYTES : MAX_FRAME_BYTES;
    socket.binaryType = 'arraybuffer';
    const end = (event?: unknown): void => this.close(() => transportEnded(event));
    // The listeners stay for good: `ws` throws an error that nobody listens for.
    socket.addEventListener('error', end);
    socket.addEventListener('close', end);
    socket.addEventListener('open', this.notify);
    socket.addEventListener('bufferedamountlow', this.notify);
    socket.addEventListener('message', ({ data }) => this.receive(frameOf(data)));
    if (!this.#isOpening() && !this.#isOpen()) end();
  }

  protected async send(frame: Bytes): Promise<void> {
    while (this.#isOpening()) {
      await this.changed();
      this.assertOpen();
    }
    // A WebSocket that is closing would drop the frame in silence.
    if (!this.#isOpen()) throw new Error('it is closing');
    this.#socket.send(frame, this.notify);
    // `ws` calls back and a data channel has an event, but the platform's WebSocket must be polled.
    for (let ms = 1; this.#isFull(); ms = Math.min(2 * ms, MAX_POLL_MS)) {
      const timer = setTimeout(this.notify, ms);
      await this.changed();
      clearTimeout(timer);
      this.assertOpen();
    }
  }

  protected setPaused(isPaused: boolean): void {
    if (isPaused === this.#isPaused) return;
    this.#isPaused = isPaused;
    this.#socket[isPaused ? 'pause' : 'resume']?.();
  }

  protected release(isOrderly: boolean): void {
    try {
      // The `close` of `ws` would wait 30 s for a silent peer, and keep Node alive.
      if (!isOrderly && this.#socket.terminate) this.#socket.terminate();
      else this.#socket.close();
    } catch {
      // workerd throws if the socket is closed already.
    }
  }

  #isOpening(): boolean {
    return this.#socket.readyState === 0 || this.#socket.readyState === 'connecting';
  }

  #isOpen(): boolean {
    return this.#socket.readyState === 1 || this.#socket.readyState === 'open';
  }

  #isFull(): boolean {
    return (this.#socket.bufferedAmount ?? 0) > HIGH_WATER_BYTES;
  }
}
