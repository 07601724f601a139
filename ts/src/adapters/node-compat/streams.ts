// ECDSA of a message that comes in parts.
import { withSecrets } from '../../base/secrets.ts';
import type { Hasher } from '../../host/hashes.ts';
import { createHasher, findDigest, invalidDigest } from './digests.ts';
import {
  type AnyEncoding,
  bytesOf,
  decode,
  encode,
  isEncoding,
  type KeyInput,
  type Output,
} from './encodings.ts';
import { checkString, nodeError } from './errors.ts';
import { type KeyArgument, openKey } from './key-arguments.ts';
import { type RuntimeSigner, runtimeCrypto } from './runtime.ts';
import { formatOf, openSigningKey, type Signed, signWith, verifyWith } from './signatures.ts';
import { createWriter, type Writer } from './writable.ts';

interface Updatable extends Writer {
  /** As in Node, a string in an unknown encoding counts as UTF-8. */
  update(data: KeyInput, inputEncoding?: AnyEncoding): this;
}

/** As `crypto.Sign`. */
export interface Sign extends Updatable {
  sign<E extends AnyEncoding = undefined>(key: KeyArgument, outputEncoding?: E): Output<E>;
}

/** As `crypto.Verify`. */
export interface Verify extends Updatable {
  verify(key: KeyArgument, signature: KeyInput, signatureEncoding?: AnyEncoding): boolean;
}

/**
 * The key comes last, and node:crypto cannot sign a digest, so each part goes both to our hash and to
 * the runtime's own signer.
 */
class Message {
  readonly #algorithm: string;
  readonly #hasher: Hasher | undefined;
  readonly #foreign: RuntimeSigner | undefined;
  #isFinished = false;

  constructor(algorithm: string, create: 'createSign' | 'createVerify') {
    checkString('algorithm', algorithm);
    const name = findDigest(algorithm);
    this.#algorithm = algorithm;
    this.#hasher = name && createHasher(name);
    try {
      this.#foreign = runtimeCrypto()?.[create](algorithm);
    } catch {
      // The runtime lacks this hash, which matters only if the key is foreign.
    }
    if (!this.#hasher && !this.#foreign) throw invalidDigest(algorithm);
  }

  update(data: KeyInput, encoding: AnyEncoding): void {
    if (
      typeof data === 'string' &&
      data.length % 2 !== 0 &&
      `${encoding}`.toLowerCase() === 'hex'
    ) {
      const message = `The argument 'encoding' is invalid for data of length ${data.length}.`;
      throw nodeError('ERR_INVALID_ARG_VALUE', message);
    }
    const bytes = bytesOf(data, isEncoding(encoding) ? encoding : 'utf8', 'data');
    this.#checkOpen();
    this.#hasher?.update(bytes);
    this.#foreign?.update(bytes);
  }

  finish(): Signed {
    return { bytes: this.#finishWith(this.#hasher).digest() };
  }

  finishForeign(): RuntimeSigner {
    return this.#finishWith(this.#foreign);
  }

  #finishWith<State>(state: State | undefined): State {
    this.#checkOpen();
    if (!state) throw invalidDigest(this.#algorithm);
    this.#isFinished = true;
    return state;
  }

  #checkOpen(): void {
    if (this.#isFinished) throw nodeError('ERR_CRYPTO_INVALID_STATE', 'Not initialised');
  }
}

function streamTo(message: Message, options: object | undefined): Updatable {
  const writer = createWriter((chunk, encoding) => message.update(chunk, encoding), options);
  const stream: Updatable = Object.assign(writer, {
    update(data: KeyInput, inputEncoding?: AnyEncoding) {
      message.update(data, inputEncoding);
      return stream;
    },
  });
  return stream;
}

/** As `crypto.createSign`. `algorithm` names the hash, such as 'sha256'. */
export function createSign(algorithm: string, options?: object): Sign {
  const message = new Message(algorithm, 'createSign');
  const sign: Sign['sign'] = (key, outputEncoding) =>
    withSecrets((hold) => {
      const opened = openSigningKey(key, hold);
      const format = formatOf(key);
      if (!opened) return message.finishForeign().sign(key, outputEncoding);
      return encode(signWith(opened, message.finish(), format), outputEncoding);
    });
  return Object.assign(streamTo(message, options), { sign });
}

/** As `crypto.createVerify`. */
export function createVerify(algorithm: string, options?: object): Verify {
  const message = new Message(algorithm, 'createVerify');
  const verify: Verify['verify'] = (key, signature, signatureEncoding) => {
    const opened = withSecrets((hold) => openKey(key, 'public', hold));
    const format = formatOf(key);
    const claimed = decode(signature, signatureEncoding, 'signature');
    if (!opened) return message.finishForeign().verify(key, claimed);
    if (format !== 'der' && claimed.length !== 2 * opened.curve.lengths.secretKey) {
      throw nodeError('ERR_CRYPTO_OPERATION_FAILED', 'Malformed signature');
    }
    return verifyWith(opened, message.finish(), format, claimed);
  };
  return Object.assign(streamTo(message, options), { verify });
}
