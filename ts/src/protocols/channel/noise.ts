// Noise's SymmetricState and HandshakeState (revision 34, sections 5.2 and 5.3), for any DH.
import { asciiBytes, concatBytes } from '../../base/bytes.ts';
import { CurveError } from '../../base/errors.ts';
import { pinnedBytes, wipe } from '../../base/secrets.ts';
import type { Bytes, KeyPair } from '../../base/types.ts';
import { HASH_BYTES } from '../../generated/abi.ts';
import { KEY_BYTES, TAG_BYTES } from '../../host/aes-gcm.ts';
import { Cipher } from './cipher.ts';

/** A DH function, and SHA-256. */
export interface Suite {
  /** The DH's part of the protocol's name. */
  readonly name: string;
  readonly publicKeyBytes: number;
  keygen(): KeyPair;
  /** 64 bytes of HKDF of the DH's output, salted with `chainingKey`. It refuses an invalid key. */
  exchange(chainingKey: Uint8Array, secretKey: Uint8Array, publicKey: Uint8Array): Bytes;
  /** The same, of no input. */
  expand(chainingKey: Uint8Array): Bytes;
  hash(...parts: Uint8Array[]): Bytes;
}

/** A key to send, or an exchange of the initiator's key with the responder's. */
type Token = 'e' | 's' | 'ee' | 'es' | 'se';
type KeyKind = 'e' | 's';

const PATTERNS = {
  NX: [['e'], ['e', 'ee', 's', 'es']],
  XX: [['e'], ['e', 'ee', 's', 'es'], ['s', 'se']],
} as const;

export type Pattern = keyof typeof PATTERNS;

export function badHandshake(detail: string): CurveError {
  const advice = 'both sides need the same curve and context, and an identity or none as agreed';
  return new CurveError('AUTHENTICATION_FAILED', `The handshake ${detail}: ${advice}`);
}

/** The sides take turns to write and read, the initiator first. Call `wipe` in the end. */
export class Handshake {
  /** The peer's keys so far. Each is proved only once `read` has returned. */
  readonly theirs: { e?: Bytes; s?: Bytes } = {};
  /** The handshake hash. */
  hash: Bytes;
  readonly #suite: Suite;
  readonly #isInitiator: boolean;
  readonly #messages: (readonly Token[])[];
  readonly #ours: { e?: KeyPair; s?: KeyPair };
  /** HKDF's last two outputs. */
  readonly #keys = pinnedBytes(HASH_BYTES + KEY_BYTES);
  readonly #chainingKey = this.#keys.subarray(0, HASH_BYTES);
  readonly #cipherKey = this.#keys.subarray(HASH_BYTES);
  #cipher: Cipher | undefined;

  constructor(suite: Suite, pattern: Pattern, isInitiator: boolean, prologue: Bytes, s?: KeyPair) {
    this.#suite = suite;
    this.#isInitiator = isInitiator;
    this.#messages = [...PATTERNS[pattern]];
    this.#ours = { s };
    const name = asciiBytes(`Noise_${pattern}_${suite.name}_AESGCM_SHA256`);
    this.#chainingKey.set(name.length > HASH_BYTES ? suite.hash(name) : name);
    this.hash = suite.hash(this.#chainingKey, prologue);
  }

  get isDone(): boolean {
    return this.#messages.length === 0;
  }

  async write(payload: Bytes): Promise<Bytes> {
    const parts: Bytes[] = [];
    for (const token of this.#messages.shift() ?? []) {
      if (token === 'e') {
        this.#ours.e = this.#suite.keygen();
        parts.push(this.#mixHash(this.#ours.e.publicKey));
      } else if (token === 's') {
        parts.push(await this.#encryptAndHash((this.#ours.s as KeyPair).publicKey));
      } else this.#mixExchange(token);
    }
    return concatBytes([...parts, await this.#encryptAndHash(payload)]);
  }

  /** Gives the payload. */
  async read(message: Bytes): Promise<Bytes> {
    const { publicKeyBytes } = this.#suite;
    let offset = 0;
    const take = (length: number): Bytes => {
      offset += length;
      if (offset > message.length) throw badHandshake('is too short');
      return message.slice(offset - length, offset);
    };
    for (const token of this.#messages.shift() ?? []) {
      if (token === 'e') {
        this.theirs.e = this.#mixHash(take(publicKeyBytes));
      } else if (token === 's') {
        this.theirs.s = await this.#decryptAndHash(take(publicKeyBytes + TAG_BYTES));
      } else this.#mixExchange(token);
    }
    return this.#decryptAndHash(take(message.length - offset));
  }

  split(): { sending: Cipher; receiving: Cipher } {
    this.#setKeys(this.#suite.expand(this.#chainingKey));
    const first = new Cipher(this.#chainingKey);
    const second = new Cipher(this.#cipherKey);
    return this.#isInitiator
      ? { sending: first, receiving: second }
      : { sending: second, receiving: first };
  }

  /** The static key is the caller's to wipe. */
  wipe(): void {
    wipe(this.#keys);
    wipe(this.#ours.e?.secretKey);
    this.#cipher?.wipe();
  }

  #setKeys(keys: Bytes): void {
    this.#keys.set(keys);
    wipe(keys);
  }

  #mixHash(data: Bytes): Bytes {
    this.hash = this.#suite.hash(this.hash, data);
    return data;
  }

  #mixExchange(token: Token): void {
    const { secretKey } = this.#ours[token[this.#isInitiator ? 0 : 1] as KeyKind] as KeyPair;
    const publicKey = this.theirs[token[this.#isInitiator ? 1 : 0] as KeyKind] as Bytes;
    this.#setKeys(this.#suite.exchange(this.#chainingKey, secretKey, publicKey));
    this.#cipher?.wipe();
    this.#cipher = new Cipher(this.#cipherKey);
  }

  async #encryptAndHash(data: Bytes): Promise<Bytes> {
    return this.#mixHash(this.#cipher ? await this.#cipher.encrypt(this.hash, [data]) : data);
  }

  async #decryptAndHash(sealed: Bytes): Promise<Bytes> {
    const data = this.#cipher ? await this.#cipher.decrypt(this.hash, sealed) : sealed;
    if (!data) throw badHandshake('does not check');
    this.#mixHash(sealed);
    return data;
  }
}
