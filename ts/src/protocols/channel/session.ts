// A channel after its handshake: sending, receiving and closing.
import { plainView, readText } from '../../base/arguments.ts';
import type { Bytes } from '../../base/types.ts';
import type { Cipher } from './cipher.ts';
import { channelClosed, ignore, type Link, PATIENCE_MS } from './links/link.ts';
import { HIGH_WATER_BYTES, Queue } from './queue.ts';
import { Assembler, CLOSE, isBare, LAST_PART, openRecords, sealRecords } from './records.ts';
import type { Channel } from './types.ts';

const RECORDS_AT_ONCE = 64;

/** How long our loop has to reply to the peer's last messages before we answer its close. */
const REPLY_MS = 1000;
/** How long a peer may stay silent after our close record. */
const ANSWER_MS = 5000;

/** A time-out that starts again whenever there is progress. */
class Watchdog {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #arm = ignore;

  start(ms: number, expire: () => void): void {
    this.#arm = () => {
      this.#timer = setTimeout(expire, ms);
    };
    this.#arm();
  }

  renew(): void {
    clearTimeout(this.#timer);
    this.#arm();
  }

  stop(): void {
    this.#arm = ignore;
    this.renew();
  }
}

/** The loop reports every failure too, so a caller who does not wait for a send is not crashed. */
function handled(promise: Promise<void>): Promise<void> {
  promise.catch(ignore);
  return promise;
}

export class Session {
  readonly #link: Link;
  readonly #sending: Cipher;
  readonly #messages = new Queue<Bytes>();
  readonly #received: Promise<void>;
  #written = Promise.resolve();
  #closed: Promise<void> | undefined;
  /** Set when no more messages will come. */
  #ending: { error?: unknown } | undefined;
  #loops = 0;
  readonly #stall = new Watchdog();
  readonly #silence = new Watchdog();
  readonly #reply = new Watchdog();

  constructor(link: Link, sending: Cipher, receiving: Cipher, maxMessageBytes: number) {
    this.#link = link;
    this.#sending = sending;
    this.#received = this.#receive(receiving, new Assembler(maxMessageBytes));
  }

  readonly send: Channel['send'] = (message) => {
    try {
      const data = plainView(readText(message, 'message'));
      const refusal = this.#closed && Promise.reject(channelClosed('it can send no more'));
      return handled(refusal ?? this.#write(LAST_PART, data));
    } catch (error) {
      return Promise.reject(error);
    }
  };

  readonly close: Channel['close'] = () => {
    this.#closed ??= this.#shutDown();
    return this.#closed;
  };

  async *messages(): AsyncGenerator<Bytes, void> {
    this.#loops++;
    try {
      while (this.#messages.bytes > 0 || !this.#ending) {
        const message = this.#messages.shift();
        if (message) {
          this.#link.notify();
          yield message;
        } else await this.#link.changed();
      }
      if ('error' in this.#ending) throw this.#ending.error;
    } finally {
      this.#loops--;
      this.#closeIfDone();
    }
  }

  /** Encrypts at once, which fixes the order and frees the caller's bytes, and writes in turn. */
  async #write(type: number, data?: Uint8Array): Promise<void> {
    const sealed = sealRecords(this.#link, this.#sending, type, data);
    this.#written = Promise.all([sealed, this.#written]).then(async ([frames]) => {
      for (const frame of frames) {
        await this.#link.write(frame);
        this.#stall.renew();
      }
    });
    try {
      await this.#written;
    } catch (error) {
      this.#link.cut(error);
      this.close();
      throw channelClosed('the message was not sent');
    }
  }

  /** Runs whether or not anyone loops, so that a close is answered and a failure wipes the keys. */
  async #receive(cipher: Cipher, assembler: Assembler): Promise<void> {
    try {
      await this.#readToClose(cipher, assembler);
      this.#ending = {};
      if (!this.#closed) this.#reply.start(REPLY_MS, this.close);
      this.#closeIfDone();
    } catch (error) {
      this.#ending = { error };
      this.#link.cut(error);
      this.close();
    }
    cipher.wipe();
    this.#link.notify();
  }

  async #readToClose(cipher: Cipher, assembler: Assembler): Promise<void> {
    const link = this.#link;
    for (;;) {
      while (!link.isClosed && this.#isFull()) await link.changed();
      for (const record of await openRecords(link, cipher, RECORDS_AT_ONCE)) {
        if (isBare(record, CLOSE) && !assembler.isInMessage) return;
        const message = assembler.add(record);
        if (message) this.#messages.push(message);
      }
      this.#silence.renew();
      link.notify();
    }
  }

  /** The answer to our close lies behind all that the peer had sent, so we then read further. */
  #isFull(): boolean {
    return this.#messages.bytes > (this.#closed ? this.#link.maxBacklogBytes : HIGH_WATER_BYTES);
  }

  #closeIfDone(): void {
    if (this.#ending && this.#loops === 0 && this.#messages.bytes === 0) this.close();
  }

  async #shutDown(): Promise<void> {
    const link = this.#link;
    const unanswered = () => channelClosed('the peer did not answer our close');
    const written = this.#write(CLOSE);
    this.#sending.wipe();
    this.#reply.stop();
    this.#stall.start(PATIENCE_MS, () => link.cut(unanswered()));
    link.notify();
    await written.catch(ignore);
    this.#silence.start(ANSWER_MS, () => link.close(unanswered));
    await this.#received;
    this.#stall.stop();
    this.#silence.stop();
    link.close(unanswered);
  }
}
