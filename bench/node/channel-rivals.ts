// What the channel is set against in Node: another Noise handshake, and bare AES-GCM.
import { createCipheriv, createDecipheriv, generateKeySync } from 'node:crypto';
import { createRequire } from 'node:module';
import { type Case, checkEqual, cycle } from '../case.ts';
import { messageCase, webCryptoMessageCase } from '../cases/channel.ts';

const noiseHandshake: Case = {
  curve: 'x25519',
  operation: 'channel-handshake',
  implementation: 'noise-handshake',
  kind: 'rival',
  note: 'noise-handshake: XX on sodium-native, with ChaCha20-Poly1305 and BLAKE2b.',
  prepare() {
    const Noise = createRequire(import.meta.url)('noise-handshake');
    const identities = [new Noise('XX', true).s, new Noise('XX', false).s];
    const prologue = Buffer.from('benchmark');
    function handshake() {
      const [near, far] = identities.map((identity, i) => new Noise('XX', i === 0, identity));
      near.initialise(prologue);
      far.initialise(prologue);
      far.recv(near.send());
      near.recv(far.send());
      far.recv(near.send());
      return { near, far };
    }
    const { near, far } = handshake();
    checkEqual(near.tx, far.rx, 'session key');
    return cycle([0], handshake);
  },
};

const bareAes = messageCase(
  { curve: 'aes-gcm', implementation: 'node:crypto', kind: 'rival' },
  () => {
    const [key, iv] = [generateKeySync('aes', { length: 256 }), new Uint8Array(12)];
    return (message) => {
      const cipher = createCipheriv('aes-256-gcm', key, iv);
      const encrypted = cipher.update(message);
      cipher.final();
      const decipher = createDecipheriv('aes-256-gcm', key, iv).setAuthTag(cipher.getAuthTag());
      const decrypted = decipher.update(encrypted);
      decipher.final();
      return decrypted;
    };
  },
);

export const CHANNEL_RIVALS: readonly Case[] = [noiseHandshake, bareAes, webCryptoMessageCase()];
