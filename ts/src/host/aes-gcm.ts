// AES-256-GCM by the host. In Node and Bun that is node:crypto, which answers at once, and sooner
// than their WebCrypto can import a key.
import { byteLength, copyBytes, plainView } from '../base/arguments.ts';
import { pinnedBytes, pinnedCopy, wipe } from '../base/secrets.ts';
import type { Bytes } from '../base/types.ts';
import { nodeBuiltin } from './builtins.ts';
import { isWorkerd } from './event-loop.ts';
import { subtleFor } from './subtle.ts';

export const KEY_BYTES = 32;
export const NONCE_BYTES = 12;
export const TAG_BYTES = 16;

/** Each call has read its arguments when it returns. */
export interface AesGcm {
  /** `headroom` zeros, the ciphertext of the joined `parts`, and the tag. */
  encrypt(
    nonce: Uint8Array,
    aad: Uint8Array,
    parts: readonly Uint8Array[],
    headroom?: number,
  ): Bytes | Promise<Bytes>;
  /** Undefined unless the tag is right. After the first call, no argument may be on shared memory. */
  decrypt(
    nonce: Uint8Array,
    aad: Uint8Array,
    sealed: Uint8Array,
  ): Bytes | undefined | Promise<Bytes | undefined>;
  /** Calls that have begun still finish. */
  wipe(): void;
}

interface NodeCipher {
  setAAD(aad: Uint8Array): void;
  update(bytes: Uint8Array): Bytes;
  final(): Bytes;
  getAuthTag(): Bytes;
  setAuthTag(tag: Uint8Array): void;
}

type NodeCrypto = Record<
  'createCipheriv' | 'createDecipheriv',
  (name: 'aes-256-gcm', key: Uint8Array, nonce: Uint8Array) => NodeCipher
>;

/** Node gives each step's ciphertext in a new buffer, so a long message goes in steps. */
const STEP_BYTES = 2 ** 16;

function lengthOf(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, part) => sum + byteLength(part), 0);
}

/** Where a key and a nonce lie while Node reads them, since pinning each costs as much as an HMAC. */
let passed: { key: Bytes; nonce: Bytes } | undefined;

function startCipher(
  create: NodeCrypto['createCipheriv'],
  key: Bytes,
  nonce: Uint8Array,
  aad: Uint8Array,
): NodeCipher {
  passed ??= { key: pinnedBytes(KEY_BYTES), nonce: pinnedBytes(NONCE_BYTES) };
  try {
    passed.key.set(key);
    passed.nonce.set(nonce);
    const cipher = create('aes-256-gcm', passed.key, passed.nonce);
    if (byteLength(aad) > 0) cipher.setAAD(aad);
    return cipher;
  } finally {
    wipe(passed.key);
    wipe(passed.nonce);
  }
}

function byNode(crypto: NodeCrypto, key: Bytes): AesGcm {
  return {
    encrypt(nonce, aad, parts, headroom = 0) {
      const cipher = startCipher(crypto.createCipheriv, key, nonce, aad);
      const output = new Uint8Array(headroom + lengthOf(parts) + TAG_BYTES);
      let offset = headroom;
      for (const part of parts) {
        const length = byteLength(part);
        for (let done = 0; done < length; done += STEP_BYTES) {
          const step =
            length > STEP_BYTES ? plainView(part).subarray(done, done + STEP_BYTES) : part;
          output.set(cipher.update(step), offset + done);
        }
        offset += length;
      }
      cipher.final();
      output.set(cipher.getAuthTag(), offset);
      return output;
    },

    decrypt(nonce, aad, sealed) {
      if (sealed.length < TAG_BYTES) return undefined;
      const cipher = startCipher(crypto.createDecipheriv, key, nonce, aad);
      cipher.setAuthTag(sealed.subarray(-TAG_BYTES));
      // A handshake's payloads are empty, and Node would allocate a buffer for them too.
      const opened =
        sealed.length > TAG_BYTES
          ? cipher.update(sealed.subarray(0, -TAG_BYTES))
          : new Uint8Array();
      try {
        cipher.final();
      } catch {
        return void wipe(opened);
      }
      // The Buffer's memory is taken over where it holds nothing else.
      if (opened.length > 0 && opened.length === opened.buffer.byteLength) {
        return new Uint8Array(opened.buffer);
      }
      const plaintext = new Uint8Array(opened);
      wipe(opened);
      return plaintext;
    },

    wipe: () => wipe(key),
  };
}

/** WebCrypto copies its input before it returns, so one array serves every short message. */
let scratch: Bytes | undefined;

function byWebCrypto(subtle: SubtleCrypto, bytes: Bytes): AesGcm {
  let key: CryptoKey | undefined;
  const importing = subtle
    .importKey('raw', bytes, 'AES-GCM', false, ['encrypt', 'decrypt'])
    .then((imported) => (key = imported))
    .finally(() => wipe(bytes));
  // A failure is reported by each call that needs the key, and there may be none.
  importing.catch(() => {});
  const parameters = (nonce: Uint8Array, aad: Uint8Array): AesGcmParams => ({
    name: 'AES-GCM',
    iv: copyBytes(nonce),
    additionalData: copyBytes(aad),
  });

  return {
    async encrypt(nonce, aad, parts, headroom = 0) {
      const algorithm = parameters(nonce, aad);
      const length = lengthOf(parts);
      // The plaintext is joined in the output, unless WebCrypto's own result can be returned.
      const isDirect = key && headroom === 0 && length <= STEP_BYTES;
      scratch ??= new Uint8Array(STEP_BYTES);
      const output = isDirect ? scratch : new Uint8Array(headroom + length + TAG_BYTES);
      const plaintext = output.subarray(headroom, headroom + length);
      let sealing: Promise<ArrayBuffer>;
      try {
        let filled = 0;
        for (const part of parts) {
          if (byteLength(part) > 0) plaintext.set(part, filled);
          filled += byteLength(part);
        }
        sealing = subtle.encrypt(algorithm, key ?? (await importing), plaintext);
      } finally {
        wipe(plaintext);
      }
      const sealed = new Uint8Array(await sealing);
      if (isDirect) return sealed;
      output.set(sealed, headroom);
      return output;
    },

    async decrypt(nonce, aad, sealed) {
      if (sealed.length < TAG_BYTES) return undefined;
      const bytes = key ? (sealed as Bytes) : copyBytes(sealed);
      try {
        return new Uint8Array(
          await subtle.decrypt(parameters(nonce, aad), key ?? (await importing), bytes),
        );
      } catch (error) {
        if ((error as Error).name !== 'OperationError') throw error;
      }
    },

    // WebCrypto has no way to clear a key.
    wipe() {},
  };
}

let nodeCrypto: NodeCrypto | undefined;

/** Keeps a copy of `key`. `caller` is named if a page has no WebCrypto. */
export function aesGcm(key: Uint8Array, caller: string): AesGcm {
  // Deno and workerd imitate node:crypto's ciphers, and not in every version.
  if (!('Deno' in globalThis || isWorkerd())) nodeCrypto ??= nodeBuiltin('node:crypto');
  return nodeCrypto
    ? byNode(nodeCrypto, copyBytes(key))
    : byWebCrypto(subtleFor(caller), pinnedCopy(key));
}
