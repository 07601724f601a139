// The operations that are timed, and cases from any library's key agreement, so that all do the same work.
import { type Case, type CaseInfo, checkEqual, cycle, type Workload } from '../case.ts';

export const BATCH_SIZE = 64;

/** Every operation of the speed suite, in the order shown, with what one of them is. */
export const OPERATIONS = {
  seal: { title: 'Seal', detail: 'encrypting 100 bytes to a public key' },
  open: { title: 'Open', detail: 'decrypting 100 bytes with the secret key alone' },
  'open-pair': { title: 'Open with a pair', detail: 'decrypting 100 bytes with both keys at hand' },
  'seal-1mib': { title: 'Seal 1 MiB', detail: 'encrypting 1 MiB to a public key' },
  'open-1mib': { title: 'Open 1 MiB', detail: 'decrypting 1 MiB with the secret key alone' },
  'open-pair-1mib': { title: 'Open 1 MiB with a pair', detail: 'decrypting 1 MiB with both keys' },
  'derive-key': { title: 'Derive a key', detail: 'a shared secret, then HKDF to an AES CryptoKey' },
  'derive-bytes': { title: 'Derive bytes', detail: 'a shared secret, then HKDF to 32 bytes' },
  sign: { title: 'Sign', detail: 'hashing and signing 100 bytes' },
  verify: { title: 'Verify', detail: 'hashing 100 bytes and checking their signature' },
  'sign-1mib': { title: 'Sign 1 MiB', detail: 'hashing and signing 1 MiB' },
  'verify-1mib': { title: 'Verify 1 MiB', detail: 'hashing 1 MiB and checking its signature' },
  'channel-handshake': { title: 'Channel handshake', detail: 'both sides of a Noise XX handshake' },
  'channel-message': { title: 'Channel 64 KiB', detail: 'sending and receiving one message' },
  'shared-secret': { title: 'Shared secret', detail: 'from a secret key and a peer’s public key' },
  keygen: { title: 'Key generation', detail: 'a random secret key and its public key' },
  handshake: { title: 'Handshake', detail: 'one party’s whole part: a new key, then the secret' },
  batch: { title: 'Batch', detail: `one secret in a getSharedSecrets of ${BATCH_SIZE}` },
  'public-keys': { title: 'Key batch', detail: `one key in a getPublicKeys of ${BATCH_SIZE}` },
  validate: { title: 'Validation', detail: 'decompressing and checking a public key' },
  'compat-sign': { title: 'node-compat sign', detail: '100 bytes, with a key object' },
  'compat-verify': { title: 'node-compat verify', detail: '100 bytes, with a key object' },
  'compat-shared-secret': { title: 'node-compat diffieHellman', detail: 'on two key objects' },
} as const;

export type Operation = keyof typeof OPERATIONS;
export type Subject = Omit<CaseInfo, 'operation'>;
export type Eventually<T> = T | Promise<T>;

export interface KeyPair<Secret = Uint8Array, Public = Uint8Array> {
  readonly secretKey: Secret;
  readonly publicKey: Public;
}

export interface KeyAgreement<Secret = Uint8Array, Public = Uint8Array> {
  keygen(): Eventually<KeyPair<Secret, Public>>;
  sharedSecret(secretKey: Secret, publicKey: Public): Eventually<Uint8Array | ArrayBuffer>;
}

/** Another implementation, whose answers ours must match before they are timed. */
export interface Oracle<Secret = Uint8Array, Public = Uint8Array> {
  sharedSecret(secretKey: Secret, publicKey: Public): Uint8Array;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Public): boolean;
}

/** How many inputs a case goes round, and how many of them get the slower checks. */
export const INPUTS = 16;
export const CLOSELY_CHECKED = 2;

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** Makes cases that share one set-up, which runs when the first of them is prepared. */
export function sharing<T>(subject: Subject, setUp: () => Promise<T>) {
  const prepared = once(setUp);
  return (operation: Operation, workload: (shared: T) => Eventually<Workload>): Case => ({
    ...subject,
    operation,
    prepare: () => prepared().then(workload),
  });
}

/** Each party's secret key with the next party's public key, checked from both sides. */
export async function checkedPairs<S, P>(scheme: KeyAgreement<S, P>, count = INPUTS) {
  const parties = await Promise.all(Array.from({ length: count }, () => scheme.keygen()));
  const secretOf = async (own: KeyPair<S, P>, peer: KeyPair<S, P>) =>
    new Uint8Array(await scheme.sharedSecret(own.secretKey, peer.publicKey));
  return Promise.all(
    parties.map(async (own, i) => {
      const peer = parties[(i + 1) % count] as KeyPair<S, P>;
      const secret = await secretOf(own, peer);
      checkEqual(secret, await secretOf(peer, own), 'shared secret');
      return { secretKey: own.secretKey, publicKey: peer.publicKey, secret };
    }),
  );
}

export function exchangeCases<S, P>(
  subject: Subject,
  load: () => Eventually<KeyAgreement<S, P>>,
  oracle?: Oracle<S, P>,
): Case[] {
  const timed = sharing(subject, async () => {
    const scheme = await load();
    const pairs = await checkedPairs(scheme);
    for (const { secretKey, publicKey, secret } of pairs.slice(0, CLOSELY_CHECKED)) {
      if (oracle) checkEqual(secret, oracle.sharedSecret(secretKey, publicKey), 'shared secret');
    }
    return { ...scheme, pairs };
  });
  return [
    timed('shared-secret', ({ pairs, sharedSecret }) =>
      cycle(pairs, (pair) => sharedSecret(pair.secretKey, pair.publicKey)),
    ),
    timed('keygen', ({ pairs, keygen }) => cycle(pairs, () => keygen())),
    timed('handshake', ({ pairs, keygen, sharedSecret }) =>
      cycle(pairs, ({ publicKey }) => {
        const own = keygen();
        return own instanceof Promise
          ? own.then(({ secretKey }) => sharedSecret(secretKey, publicKey))
          : sharedSecret(own.secretKey, publicKey);
      }),
    ),
  ];
}
