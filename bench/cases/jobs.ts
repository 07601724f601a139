// Cases from any library's whole jobs: sealing, deriving a key and signing.
import { type Case, check, checkEqual, cycle, Unavailable } from '../case.ts';
import {
  CLOSELY_CHECKED,
  checkedPairs,
  type Eventually,
  INPUTS,
  type KeyAgreement,
  type KeyPair,
  type Oracle,
  type Subject,
  sharing,
} from './schemes.ts';

type Bytes = Uint8Array<ArrayBuffer>;

export interface Sealer<Secret, Public> {
  keygen(): KeyPair<Secret, Public>;
  seal(message: Bytes, publicKey: Public): Eventually<Uint8Array>;
}

export type Open<Secret, Public> = (
  sealed: Uint8Array,
  keys: KeyPair<Secret, Public>,
) => Eventually<Uint8Array>;

export interface Signer<Secret, Public> {
  keygen(): Eventually<KeyPair<Secret, Public>>;
  sign(message: Bytes, secretKey: Secret): Eventually<Uint8Array | ArrayBuffer>;
  verify(signature: Bytes, message: Bytes, publicKey: Public): Eventually<boolean>;
}

export interface Derivations<Secret, Public> {
  'derive-key'?(secretKey: Secret, publicKey: Public): Promise<CryptoKey>;
  'derive-bytes'?(secretKey: Secret, publicKey: Public): Eventually<Uint8Array | ArrayBuffer>;
}

export const INFO = new TextEncoder().encode('benchmark');
export const HKDF = { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: INFO };
export const AES = { name: 'AES-GCM', length: 256 };

const SIZES = [
  { suffix: '', bytes: 100, count: INPUTS },
  { suffix: '-1mib', bytes: 1 << 20, count: 1 },
] as const;

export function requireWebCrypto(): void {
  if (!crypto.subtle) throw new Unavailable('WebCrypto needs HTTPS or localhost');
}

/** Only its start is random, since getRandomValues fills at most 64 KiB. */
export function messageOf(bytes: number): Bytes {
  const message = new Uint8Array(bytes).fill(1);
  crypto.getRandomValues(message.subarray(0, 100));
  return message;
}

export function sealingCases<S, P>(
  subject: Subject,
  load: () => Eventually<Sealer<S, P>>,
  openers: { open: Open<S, P>; 'open-pair'?: Open<S, P> },
): Case[] {
  return SIZES.flatMap(({ suffix, bytes, count }) => {
    const timed = sharing(subject, async () => {
      const { keygen, seal } = await load();
      async function input() {
        const [keys, message] = [keygen(), messageOf(bytes)];
        const sealed = await seal(message, keys.publicKey);
        checkEqual(await openers.open(sealed, keys), message, 'opened message');
        return { keys, message, sealed };
      }
      return { seal, inputs: await Promise.all(Array.from({ length: count }, input)) };
    });
    return [
      timed(`seal${suffix}`, ({ seal, inputs }) =>
        cycle(inputs, ({ message, keys }) => seal(message, keys.publicKey)),
      ),
      ...Object.entries(openers).map(([name, open]) =>
        timed(`${name as keyof typeof openers}${suffix}`, async ({ inputs }) => {
          for (const { sealed, keys, message } of inputs.slice(0, CLOSELY_CHECKED)) {
            checkEqual(await open(sealed, keys), message, 'opened message');
          }
          return cycle(inputs, ({ sealed, keys }) => open(sealed, keys));
        }),
      ),
    ];
  });
}

/** A derived key cannot be exported, so keys are compared by what they encrypt. */
async function fingerprint(derived: CryptoKey | Uint8Array | ArrayBuffer): Promise<Uint8Array> {
  const key =
    'algorithm' in derived
      ? derived
      : await crypto.subtle.importKey('raw', new Uint8Array(derived), AES, false, ['encrypt']);
  return new Uint8Array(await crypto.subtle.encrypt({ ...AES, iv: new Uint8Array(12) }, key, INFO));
}

export function derivationCases<S, P>(
  subject: Subject,
  load: () => Eventually<KeyAgreement<S, P>>,
  derivations: Derivations<S, P>,
): Case[] {
  const timed = sharing(subject, async () => {
    requireWebCrypto();
    return checkedPairs(await load());
  });
  return Object.entries(derivations).map(([name, derive]) =>
    timed(name as keyof typeof derivations, async (pairs) => {
      for (const { secretKey, publicKey, secret } of pairs.slice(0, CLOSELY_CHECKED)) {
        const material = await crypto.subtle.importKey('raw', secret, HKDF, false, ['deriveBits']);
        const expected = await fingerprint(await crypto.subtle.deriveBits(HKDF, material, 256));
        checkEqual(await fingerprint(await derive(secretKey, publicKey)), expected, 'derived key');
      }
      return cycle(pairs, ({ secretKey, publicKey }) => derive(secretKey, publicKey));
    }),
  );
}

export function signatureCases<S, P>(
  subject: Subject,
  load: () => Eventually<Signer<S, P>>,
  oracle?: Oracle<S, P>,
): Case[] {
  return SIZES.flatMap(({ suffix, bytes, count }) => {
    const timed = sharing(subject, async () => {
      const { keygen, sign, verify } = await load();
      async function input(_: unknown, i: number) {
        const [{ secretKey, publicKey }, message] = [await keygen(), messageOf(bytes)];
        const signature = new Uint8Array(await sign(message, secretKey));
        check(await verify(signature, message, publicKey), 'its own signature was refused');
        if (i < CLOSELY_CHECKED) {
          check(!(await verify(signature, INFO, publicKey)), 'a wrong message was accepted');
          check(oracle?.verify(signature, message, publicKey) ?? true, 'wrong signature');
        }
        return { secretKey, publicKey, message, signature };
      }
      return { sign, verify, inputs: await Promise.all(Array.from({ length: count }, input)) };
    });
    return [
      timed(`sign${suffix}`, ({ inputs, sign }) =>
        cycle(inputs, ({ message, secretKey }) => sign(message, secretKey)),
      ),
      timed(`verify${suffix}`, ({ inputs, verify }) =>
        cycle(inputs, ({ signature, message, publicKey }) => verify(signature, message, publicKey)),
      ),
    ];
  });
}
