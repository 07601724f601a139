// node:crypto and BigInt as the other party. Nothing here calls the package.
import crypto from 'node:crypto';
import type { CurveSpec } from '../../../ts/tools/curves.ts';
import { bitLength, invertModPrime, mod } from '../../../ts/tools/model/integers.ts';
import { seededBytes } from '../../support/bytes.ts';

export const HASHES = ['SHA-1', 'SHA-224', 'SHA-256', 'SHA-384', 'SHA-512'] as const;
export type HashName = (typeof HASHES)[number];

export const nodeName = (hash: HashName) => hash.replace('SHA-', 'sha');

export const toInteger = (bytes: Uint8Array) => BigInt(`0x0${Buffer.from(bytes).toString('hex')}`);

export function toBytes(value: bigint, length: number): Uint8Array {
  const hex = value.toString(16).padStart(2 * length, '0');
  if (hex.length !== 2 * length) throw new RangeError(`${value} does not fit ${length} bytes`);
  return Uint8Array.from(Buffer.from(hex, 'hex'));
}

export const join = (...parts: ArrayLike<number>[]) =>
  Uint8Array.from(parts.flatMap((part) => Array.from(part)));

/** A DER element with a body of under 256 bytes. */
export function element(tag: number, ...parts: ArrayLike<number>[]): Uint8Array {
  const body = join(...parts);
  return join(body.length < 128 ? [tag, body.length] : [tag, 0x81, body.length], body);
}

export class Oracle {
  readonly spec: CurveSpec;
  readonly bits: number;
  readonly width: number;
  readonly bytes: (length: number) => Uint8Array;
  readonly #algorithm: Uint8Array;
  readonly #oid: Uint8Array;

  constructor(spec: CurveSpec) {
    this.spec = spec;
    this.bits = bitLength(spec.n);
    this.width = Math.ceil(this.bits / 8);
    this.bytes = seededBytes(spec.name);
    // 1.3.132.0.x, and id-ecPublicKey.
    this.#oid = element(6, [0x2b, 0x81, 4, 0, Number(spec.oid?.split('.').at(-1))]);
    this.#algorithm = element(0x30, element(6, [0x2a, 0x86, 0x48, 0xce, 0x3d, 2, 1]), this.#oid);
  }

  randomScalar(): bigint {
    return (toInteger(this.bytes(this.width + 8)) % (this.spec.n - 1n)) + 1n;
  }

  scalar(value: bigint): Uint8Array {
    return toBytes(value, this.width);
  }

  compact(r: bigint, s: bigint): Uint8Array {
    return join(this.scalar(r), this.scalar(s));
  }

  divide(a: bigint, b: bigint): bigint {
    return mod(a * invertModPrime(b, this.spec.n), this.spec.n);
  }

  ecdh(d: bigint): crypto.ECDH {
    const ecdh = crypto.createECDH(this.spec.name);
    ecdh.setPrivateKey(this.scalar(d));
    return ecdh;
  }

  publicKey(d: bigint): Uint8Array {
    return Uint8Array.from(this.ecdh(d).getPublicKey());
  }

  /** x(k·G), not reduced. */
  abscissa(k: bigint): bigint {
    const point = this.publicKey(k);
    return toInteger(point.subarray(1, (point.length + 1) / 2));
  }

  /** bits2int of RFC 6979. */
  cut(digest: Uint8Array): bigint {
    return toInteger(digest) >> BigInt(Math.max(0, 8 * digest.length - this.bits));
  }

  /** A digest that is cut to z. */
  digestFor(z: bigint): Uint8Array {
    return toBytes(z << BigInt(8 * this.width - this.bits), this.width);
  }

  hash(message: Uint8Array, hash: HashName = 'SHA-256'): Uint8Array {
    return crypto.createHash(nodeName(hash)).update(message).digest();
  }

  privateKeyObject(d: bigint): crypto.KeyObject {
    const key = element(0x30, [2, 1, 1], element(4, this.scalar(d)), element(0xa0, this.#oid));
    return crypto.createPrivateKey({ key: Buffer.from(key), format: 'der', type: 'sec1' });
  }

  publicKeyObject(point: Uint8Array): crypto.KeyObject {
    const key = element(0x30, this.#algorithm, element(3, [0], point));
    return crypto.createPublicKey({ key: Buffer.from(key), format: 'der', type: 'spki' });
  }

  /** With the curve's name before any other additional data, as `sign` has it by default. */
  signDigest(d: bigint, digest: Uint8Array, hash: HashName, extra: ArrayLike<number> = []) {
    return this.signByRfc(d, digest, hash, join(Buffer.from(this.spec.name), extra));
  }

  /** RFC 6979, section 3.2, to the letter. Also counts the nonces that it refused. */
  signByRfc(d: bigint, digest: Uint8Array, hash: HashName, extra: ArrayLike<number> = []) {
    const { n } = this.spec;
    const mac = (key: Uint8Array, ...parts: ArrayLike<number>[]): Uint8Array =>
      crypto
        .createHmac(nodeName(hash), key)
        .update(join(...parts))
        .digest();
    const z = this.cut(digest);
    const seed = join(this.scalar(d), this.scalar(z % n), extra);
    let v = this.hash(digest, hash).fill(1);
    let key: Uint8Array = new Uint8Array(v.length);
    for (const separator of [0, 1]) {
      key = mac(key, v, [separator], seed);
      v = mac(key, v);
    }
    for (let refused = 0; ; refused++) {
      let stream = join();
      while (8 * stream.length < this.bits) {
        v = mac(key, v);
        stream = join(stream, v);
      }
      const k = this.cut(stream);
      if (k > 0n && k < n) {
        const r = this.abscissa(k) % n;
        return { signature: this.compact(r, this.divide(z + r * d, k)), refused };
      }
      key = mac(key, v, [0]);
      v = mac(key, v);
    }
  }
}

/** Computes on first use, so that a curve's backends share the oracle's slow answers. */
export function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}
