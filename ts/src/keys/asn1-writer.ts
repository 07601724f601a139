// Writes DER. An element stays a list of pieces until `join`, so a secret key is copied only once.
import { pinnedBytes } from '../base/secrets.ts';
import type { Bytes } from '../base/types.ts';
import { Tag } from './asn1.ts';

export type Pieces = readonly ArrayLike<number>[];

/** Big-endian, and at least one. */
function digitsOf(value: bigint, base: bigint): number[] {
  return [...(value < base ? [] : digitsOf(value / base, base)), Number(value % base)];
}

function sizeOf(pieces: Pieces): number {
  return pieces.reduce((size, piece) => size + piece.length, 0);
}

export function element(tag: number, ...content: Pieces[]): Pieces {
  const pieces = content.flat();
  const size = sizeOf(pieces);
  const length = digitsOf(BigInt(size), 256n);
  return [size < 0x80 ? [tag, size] : [tag, 0x80 | length.length, ...length], ...pieces];
}

export function sequence(...fields: Pieces[]): Pieces {
  return element(Tag.sequence, ...fields);
}

export function octets(bytes: Uint8Array): Pieces {
  return element(Tag.octetString, [bytes]);
}

export function bits(bytes: Uint8Array): Pieces {
  return element(Tag.bitString, [[0], bytes]);
}

export function integer(value: number): Pieces {
  const digits = digitsOf(BigInt(value), 256n);
  return element(Tag.integer, (digits[0] as number) < 0x80 ? [digits] : [[0], digits]);
}

export function objectId(dotted: string): Pieces {
  const [first = 0n, second = 0n, ...rest] = dotted.split('.').map(BigInt);
  const arcs = [40n * first + second, ...rest].map((arc) =>
    digitsOf(arc, 128n).map((digit, i, all) => (i + 1 < all.length ? digit | 0x80 : digit)),
  );
  return element(Tag.oid, arcs);
}

export function join(pieces: Pieces): Bytes {
  const der = pinnedBytes(sizeOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    der.set(piece, at);
    at += piece.length;
  }
  return der;
}
