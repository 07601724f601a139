// Zigbee's hash, Matyas-Meyer-Oseas over AES-128, and HMAC (RFC 2104) over that hash.
import { pinnedBytes, pinnedCopy, withSecrets } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';

const BLOCK_BYTES = 16;
const INNER_PAD = 0x36;
const OUTER_PAD = 0x5c;

/** The byte 80, zeros, and the length in bits as two bytes. Messages of 8 KiB would pad otherwise. */
function pad(parts: readonly ArrayLike<number>[]): Bytes {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const padded = pinnedBytes(BLOCK_BYTES * Math.ceil((length + 3) / BLOCK_BYTES));
  let offset = 0;
  for (const part of [...parts, [0x80]]) {
    padded.set(part, offset);
    offset += part.length;
  }
  padded.set([length >> 5, length << 3], padded.length - 2);
  return padded;
}

/** WebCrypto has no bare AES, but that is the first block of CBC with an IV of zero. */
async function encryptBlock(subtle: SubtleCrypto, key: Bytes, block: Bytes): Promise<Bytes> {
  const aesKey = await subtle.importKey('raw', key, 'AES-CBC', false, ['encrypt']);
  const cbc = { name: 'AES-CBC', iv: new Uint8Array(BLOCK_BYTES) };
  return new Uint8Array(await subtle.encrypt(cbc, aesKey, block));
}

/** The hash of the parts, joined, which are short and may be secret. */
export function mmoHash(subtle: SubtleCrypto, ...parts: ArrayLike<number>[]): Promise<Bytes> {
  return withSecrets(async (hold) => {
    const padded = hold(pad(parts));
    const state = hold(pinnedBytes(BLOCK_BYTES));
    for (let offset = 0; offset < padded.length; offset += BLOCK_BYTES) {
      const block = padded.subarray(offset, offset + BLOCK_BYTES);
      const encrypted = hold(await encryptBlock(subtle, state, block));
      for (let i = 0; i < BLOCK_BYTES; i++) {
        state[i] = (encrypted[i] as number) ^ (block[i] as number);
      }
    }
    return pinnedCopy(state);
  });
}

/** For a key of one block. */
export function mmoMac(
  subtle: SubtleCrypto,
  key: Bytes,
  ...parts: ArrayLike<number>[]
): Promise<Bytes> {
  return withSecrets(async (hold) => {
    const paddedKey = (padByte: number) => {
      const padded = hold(pinnedBytes(BLOCK_BYTES));
      for (let i = 0; i < BLOCK_BYTES; i++) padded[i] = (key[i] as number) ^ padByte;
      return padded;
    };
    const inner = hold(await mmoHash(subtle, paddedKey(INNER_PAD), ...parts));
    return mmoHash(subtle, paddedKey(OUTER_PAD), inner);
  });
}
