// Noise's CipherState (revision 34, section 5.1), with AES-GCM.
import { copyBytes } from '../../base/arguments.ts';
import { withSecrets } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { type AesGcm, aesGcm, KEY_BYTES, NONCE_BYTES } from '../../host/aes-gcm.ts';

export const EMPTY: Bytes = /* @__PURE__ */ new Uint8Array();

const REKEY_INTERVAL = 65536;
const CALLER = 'A channel';

type Soon<T> = T | Promise<T>;

function whenReady<T, Result>(value: Soon<T>, use: (value: T) => Soon<Result>): Soon<Result> {
  return value instanceof Promise ? value.then(use) : use(value);
}

/** Four zeros, then the counter in 64 bits, big-endian. No channel lives to count to 2^53. */
function nonceOf(counter: number): Bytes {
  const nonce = new Uint8Array(NONCE_BYTES);
  for (let i = 11, rest = counter; rest > 0; i--, rest = Math.floor(rest / 256)) nonce[i] = rest;
  return nonce;
}

function rekey(aead: AesGcm): Soon<AesGcm> {
  const lastNonce = new Uint8Array(NONCE_BYTES).fill(0xff, 4);
  const material = aead.encrypt(lastNonce, EMPTY, [new Uint8Array(KEY_BYTES)]);
  aead.wipe();
  return whenReady(material, (sealed) =>
    withSecrets((hold) => aesGcm(hold(hold(sealed).slice(0, KEY_BYTES)), CALLER)),
  );
}

/** One key and its counter. A call takes its nonce at once, so calls need not wait for each other. */
export class Cipher {
  /** A promise while WebCrypto works out the next key. */
  #aead: Soon<AesGcm>;
  #counter = 0;

  /** Keeps a copy of `key`. */
  constructor(key: Uint8Array) {
    this.#aead = aesGcm(key, CALLER);
  }

  /** `parts` are read before it returns. The result starts with `headroom` spare bytes. */
  encrypt(aad: Uint8Array, parts: Uint8Array[], headroom?: number): Soon<Bytes> {
    const stable = this.#aead instanceof Promise ? parts.map(copyBytes) : parts;
    return this.#withNextNonce((aead, nonce) => aead.encrypt(nonce, aad, stable, headroom));
  }

  /** Undefined if the tag is wrong. The nonce is spent all the same, so stop there. */
  decrypt(aad: Uint8Array, sealed: Uint8Array): Soon<Bytes | undefined> {
    return this.#withNextNonce((aead, nonce) => aead.decrypt(nonce, aad, sealed));
  }

  /** Calls already made still finish. */
  wipe(): void {
    whenReady(this.#aead, (aead) => aead.wipe());
  }

  #withNextNonce<Result>(use: (aead: AesGcm, nonce: Bytes) => Soon<Result>): Soon<Result> {
    const nonce = nonceOf(this.#counter++);
    const result = whenReady(this.#aead, (aead) => use(aead, nonce));
    if (this.#counter % REKEY_INTERVAL === 0) {
      const next = whenReady(this.#aead, rekey);
      this.#aead = next;
      whenReady(next, (aead) => {
        if (this.#aead === next) this.#aead = aead;
      });
    }
    return result;
  }
}
