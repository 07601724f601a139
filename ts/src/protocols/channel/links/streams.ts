// A link over a pair of byte streams: each frame has its length in front, in 2 bytes, big-endian.
import { assertBytes } from '../../../base/arguments.ts';
import type { Bytes } from '../../../base/types.ts';
import { ignore, Link, MAX_FRAME_BYTES, PATIENCE_MS } from './link.ts';

const PREFIX_BYTES = 2;

export class StreamLink extends Link {
  readonly headroom = PREFIX_BYTES;
  readonly maxFrameBytes = MAX_FRAME_BYTES;
  readonly #reader: ReadableStreamDefaultReader<unknown>;
  readonly #writer: WritableStreamDefaultWriter<Uint8Array>;
  #isPaused = false;
  /** A prefix or a frame is being read: its length, and the start of it from earlier chunks. */
  #isInPrefix = true;
  #needed = PREFIX_BYTES;
  #partial: Bytes | undefined;
  #filled = 0;

  constructor({ readable, writable }: ReadableWritablePair<unknown, Uint8Array>) {
    super();
    this.#reader = readable.getReader();
    this.#writer = writable.getWriter();
    this.#readChunks().then(
      () => this.endInput(),
      (fault) => this.endInput(fault),
    );
  }

  protected send(frame: Bytes): Promise<void> {
    const length = frame.length - PREFIX_BYTES;
    frame[0] = length >> 8;
    frame[1] = length;
    return this.whileOpen(this.#writer.write(frame));
  }

  protected setPaused(isPaused: boolean): void {
    if (isPaused === this.#isPaused) return;
    this.#isPaused = isPaused;
    this.notify();
  }

  protected release(isOrderly: boolean): void {
    // From a timer: in Node 20, `Duplex.toWeb` throws an uncaught error if it is cancelled just
    // after a read. Cancelling destroys its socket, so what was written must leave first.
    const cancelAfter = (ms: number) => setTimeout(() => this.#reader.cancel().catch(ignore), ms);
    const lingering = cancelAfter(isOrderly ? PATIENCE_MS : 0);
    if (!isOrderly) return void this.#writer.abort().catch(ignore);
    (lingering as { unref?(): void }).unref?.();
    this.#writer
      .close()
      .catch(ignore)
      .then(() => {
        clearTimeout(lingering);
        cancelAfter(0);
      });
  }

  async #readChunks(): Promise<void> {
    while (!this.isClosed) {
      const { done, value } = await this.#reader.read();
      if (done) return;
      assertBytes(value, 'each chunk');
      this.#split(value);
      while (this.#isPaused) await this.changed();
    }
  }

  #split(chunk: Uint8Array): void {
    // An empty frame is complete as soon as its prefix is.
    for (let offset = 0; offset < chunk.length || this.#needed === 0; ) {
      let piece = chunk.subarray(offset, offset + this.#needed - this.#filled);
      offset += piece.length;
      if (piece.length < this.#needed) {
        this.#partial ??= new Uint8Array(this.#needed);
        this.#partial.set(piece, this.#filled);
        this.#filled += piece.length;
        if (this.#filled < this.#needed) return;
        piece = this.#partial;
        this.#partial = undefined;
        this.#filled = 0;
      }
      if (this.#isInPrefix) this.#needed = ((piece[0] as number) << 8) | (piece[1] as number);
      else {
        this.#needed = PREFIX_BYTES;
        this.receive(piece);
      }
      this.#isInPrefix = !this.#isInPrefix;
    }
  }
}
