// What a channel needs of any transport: frames in, frames out, and an end.
import { CurveError } from '../../../base/errors.ts';
import type { Bytes } from '../../../base/types.ts';
import { HIGH_WATER_BYTES, Queue } from '../queue.ts';

/** Noise's limit on a message. */
export const MAX_FRAME_BYTES = 65535;

/** How long a silent peer may hold up a handshake, or the last writes of a channel that closes. */
export const PATIENCE_MS = 30_000;

export function ignore(): void {}

export function channelClosed(why: string): CurveError {
  return new CurveError('CHANNEL_CLOSED', `The channel is closed: ${why}`);
}

/** `fault` is the transport's own error, or error event. */
export function transportEnded(fault?: unknown): CurveError {
  const detail = (fault as Error | undefined)?.message;
  return channelClosed(`the transport ended${detail ? ` (${detail})` : ''} with no close record`);
}

export abstract class Link {
  /** The spare bytes that `write` needs in front of a frame. */
  abstract readonly headroom: number;
  abstract readonly maxFrameBytes: number;
  /** How many bytes may wait unread where the transport cannot be paused. */
  maxBacklogBytes = 16 * HIGH_WATER_BYTES;
  /** Nothing more goes in or out. The frames that had arrived can still be read. */
  isClosed = false;

  readonly #frames = new Queue<Uint8Array>();
  /** Set once no more frames will arrive. The error is made on demand: most are never seen. */
  #whyEnded: (() => unknown) | undefined;
  #change: Promise<void> | undefined;
  #announce = ignore;

  /** Resolves when the transport can take more. */
  protected abstract send(frame: Bytes): Promise<void>;
  /** Closes the transport: after what it has yet to send, or else at once. */
  protected abstract release(isOrderly: boolean): void;
  protected abstract setPaused(isPaused: boolean): void;

  /** Resolves at the next `notify`. All that waits on a channel waits here, and then looks again. */
  changed(): Promise<void> {
    this.#change ??= new Promise((resolve) => {
      this.#announce = resolve;
    });
    return this.#change;
  }

  readonly notify = (): void => {
    this.#change = undefined;
    this.#announce();
  };

  /** One frame or more, and at most `count`. After the last one it throws why there are no more. */
  async read(count: number): Promise<Uint8Array[]> {
    while (this.#frames.bytes === 0) {
      if (this.#whyEnded) throw this.#whyEnded();
      await this.changed();
    }
    const frames: Uint8Array[] = [];
    while (frames.length < count && this.#frames.bytes > 0) {
      frames.push(this.#frames.shift() as Uint8Array);
    }
    this.#regulate();
    return frames;
  }

  /** One call at a time. A failure closes the link. */
  async write(frame: Bytes): Promise<void> {
    try {
      this.assertOpen();
      await this.send(frame);
    } catch (fault) {
      if (!this.isClosed) this.cut(transportEnded(fault));
      this.assertOpen();
    }
  }

  /** Waits for `work`, which may hang, only as long as the link is open. */
  async whileOpen<Result>(work: Result): Promise<Awaited<Result>> {
    let isSettled = false;
    const settle = (): void => {
      isSettled = true;
      this.notify();
    };
    const promise = Promise.resolve(work);
    promise.then(settle, settle);
    // What is settled already counts, even on a closed link.
    await undefined;
    while (!isSettled) {
      this.assertOpen();
      await this.changed();
    }
    return await promise;
  }

  assertOpen(): void {
    if (this.isClosed) throw this.#whyEnded?.();
  }

  /** Lets the transport send what it has taken. */
  close(whyEnded: () => unknown): void {
    this.#close(whyEnded, true);
  }

  cut(error: unknown): void {
    this.#close(() => error, false);
  }

  protected receive(frame: Uint8Array): void {
    if (this.isClosed) return;
    this.#frames.push(frame);
    this.#regulate();
    if (this.#frames.bytes > this.maxBacklogBytes) {
      const limit = `over ${this.maxBacklogBytes} bytes wait unread`;
      this.cut(new RangeError(`The transport cannot be paused, and ${limit}`));
    }
    this.notify();
  }

  /** No more frames will arrive, but the other direction may still work. */
  protected endInput(fault?: unknown): void {
    this.#whyEnded ??= () => transportEnded(fault);
    this.notify();
  }

  /** A closed transport must flow, to see the peer's side of the closing. */
  #regulate(): void {
    this.setPaused(!this.isClosed && this.#frames.bytes > HIGH_WATER_BYTES);
  }

  #close(whyEnded: () => unknown, isOrderly: boolean): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#whyEnded = whyEnded;
    this.#regulate();
    this.notify();
    this.release(isOrderly);
  }
}
