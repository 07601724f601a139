// What `createSign` and `createVerify` are written to.
import { nodeBuiltin } from '../../host/builtins.ts';
import { type AnyEncoding, bytesOf, type KeyInput, readEncoding } from './encodings.ts';
import { nodeError } from './errors.ts';

type Done = (error?: Error | null) => void;
type Consume = (chunk: KeyInput, encoding: AnyEncoding) => void;

/** Node's `WritableStream` where the program has Node's types. */
export type Writer = typeof globalThis extends {
  process: { stdin: { pipe(destination: infer Stream): unknown } };
}
  ? Stream
  : Pick<PlainWriter, 'write' | 'end'>;

interface Streams {
  Writable: new (
    options: object & { write(chunk: KeyInput, encoding: AnyEncoding, done: Done): void },
  ) => Writer;
}

/** A real writable stream where the runtime has them. `options` are a `Writable`'s. */
export function createWriter(consume: Consume, options: object | undefined): Writer {
  const streams = nodeBuiltin<Streams>('node:stream');
  if (!streams) return new PlainWriter(consume);
  return new streams.Writable({
    ...options,
    write(chunk, encoding, done) {
      consume(chunk, encoding);
      done();
    },
  });
}

/** `write` and `end`, which Node's own examples call, and no events. */
class PlainWriter {
  readonly #consume: Consume;
  #hasEnded = false;

  constructor(consume: Consume) {
    this.#consume = consume;
  }

  write(chunk: KeyInput, encoding?: AnyEncoding | Done, done?: Done): boolean {
    if (typeof encoding === 'function') return this.write(chunk, undefined, encoding);
    if (encoding && encoding !== 'buffer') readEncoding(encoding);
    const bytes = bytesOf(chunk, encoding, 'chunk');
    const error = this.#hasEnded
      ? nodeError('ERR_STREAM_WRITE_AFTER_END', 'write after end')
      : null;
    if (!error) this.#consume(bytes, undefined);
    if (typeof done === 'function') queueMicrotask(() => done(error));
    else if (error) throw error;
    return !error;
  }

  end(chunk?: KeyInput | Done | null, encoding?: AnyEncoding | Done, done?: Done): this {
    if (typeof chunk === 'function') return this.end(undefined, undefined, chunk);
    if (typeof encoding === 'function') return this.end(chunk, undefined, encoding);
    if (chunk !== undefined && chunk !== null) this.write(chunk, encoding, done);
    else if (typeof done === 'function') queueMicrotask(() => done(null));
    this.#hasEnded = true;
    return this;
  }

  /**
   * A polyfill's `pipeline` takes a last argument that is no stream for its options, and would
   * resolve with nothing written. It reads this one first.
   */
  get signal(): never {
    throw new TypeError('Without node:stream nothing can be piped here: call update on each chunk');
  }
}
