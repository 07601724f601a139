// The keys that an exchange ends in, and messages under them.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { Curve } from 'binary-curves';
import { FINGERPRINT_BYTES, KEY_INFO, type Sealed } from '../../messages.ts';

export interface Keys {
  readonly toServer: CryptoKey;
  readonly toClient: CryptoKey;
  readonly fingerprint: string;
}

export async function deriveKeys(
  curve: Curve,
  secretKey: Uint8Array,
  peerKey: Uint8Array,
  salt: Uint8Array,
): Promise<Keys> {
  const derive = (info: string) => curve.deriveKey(secretKey, peerKey, { salt, info });
  const brief = { salt, info: KEY_INFO.fingerprint, length: FINGERPRINT_BYTES };
  return {
    toServer: await derive(KEY_INFO.toServer),
    toClient: await derive(KEY_INFO.toClient),
    fingerprint: bytesToHex(curve.deriveBytes(secretKey, peerKey, brief)),
  };
}

export async function seal(key: CryptoKey, text: string): Promise<Sealed> {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const sealed = await crypto.subtle.encrypt(
    { name: 'AES-GCM', iv },
    key,
    new TextEncoder().encode(text),
  );
  return { iv: bytesToHex(iv), ciphertext: bytesToHex(new Uint8Array(sealed)) };
}

export async function open(key: CryptoKey, { iv, ciphertext }: Sealed): Promise<string> {
  const bytes = (hex: string) => Uint8Array.from(hexToBytes(hex));
  const text = await crypto.subtle
    .decrypt({ name: 'AES-GCM', iv: bytes(iv) }, key, bytes(ciphertext))
    .catch(() => Promise.reject(new Error('The message could not be decrypted: the keys differ.')));
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(text);
}
