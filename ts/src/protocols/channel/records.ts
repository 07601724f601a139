// Records: Noise transport messages whose plaintext is a type byte, then data.
import { concatBytes } from '../../base/bytes.ts';
import { CurveError } from '../../base/errors.ts';
import type { Bytes } from '../../base/types.ts';
import { TAG_BYTES } from '../../host/aes-gcm.ts';
import { type Cipher, EMPTY } from './cipher.ts';
import type { Link } from './links/link.ts';

export const LAST_PART = 0;
export const PART = 1;
export const CLOSE = 2;
export const ACCEPT = 3;

export function badRecord(): CurveError {
  const message = 'A record was altered, replayed, out of order or malformed';
  return new CurveError('DECRYPTION_FAILED', message);
}

/** The frames of one record of `type`, after as many parts as `data` needs. It reads `data` at once. */
export function sealRecords(link: Link, cipher: Cipher, type: number, data: Uint8Array = EMPTY) {
  const step = link.maxFrameBytes - 1 - TAG_BYTES;
  const frames: (Bytes | Promise<Bytes>)[] = [];
  for (let start = 0, isLast = false; !isLast; start += step) {
    isLast = start + step >= data.length;
    const parts = [Uint8Array.of(isLast ? type : PART), data.subarray(start, start + step)];
    frames.push(cipher.encrypt(EMPTY, parts, link.headroom));
  }
  return Promise.all(frames);
}

/** Up to `count` plaintexts, which WebCrypto works on side by side. A bad record gives undefined. */
export async function openRecords(link: Link, cipher: Cipher, count: number) {
  return Promise.all((await link.read(count)).map((frame) => cipher.decrypt(EMPTY, frame)));
}

export function isBare(record: Uint8Array | undefined, type: number): boolean {
  return record?.length === 1 && record[0] === type;
}

/** Joins the parts of one message after another. */
export class Assembler {
  readonly #maxBytes: number;
  #parts: Uint8Array[] = [];
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get isInMessage(): boolean {
    return this.#parts.length > 0;
  }

  /** Gives the message that `record` completes, if it does. */
  add(record: Uint8Array | undefined): Bytes | undefined {
    if (record?.[0] !== PART && record?.[0] !== LAST_PART) throw badRecord();
    this.#bytes += record.length - 1;
    if (this.#bytes > this.#maxBytes) {
      throw new RangeError(`A message is longer than maxMessageBytes, ${this.#maxBytes}`);
    }
    this.#parts.push(record.subarray(1));
    if (record[0] === LAST_PART) {
      this.#bytes = 0;
      return concatBytes(this.#parts.splice(0));
    }
    // Tiny parts would cost more than their bytes. Joining this seldom keeps the time linear.
    if (this.#parts.length > 64 + this.#bytes / 1024) this.#parts = [concatBytes(this.#parts)];
    return undefined;
  }
}
