// Node's rules for arguments and results that are bytes or encoded strings.
// The path names the npm package, which a bare 'buffer' would not in Node and in some bundlers.
import { Buffer as PackagedBuffer } from 'buffer/index.js';
import { type Hold, pinnedCopy, wipe, withSecrets } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { decodeBase64, decodeHex, encodeBase64, encodeHex, hexValue } from '../../keys/digits.ts';
import { isBufferSource, viewOf } from '../buffer-source.ts';
import { nodeError, shown, wrongArgument } from './errors.ts';

/** Node's Buffer type where the program has Node's types, else that of the `buffer` package. */
export type NodeBuffer = typeof globalThis extends { Buffer: { alloc(size: number): infer B } }
  ? B
  : PackagedBuffer;

export type Encoding =
  | 'ascii'
  | 'base64'
  | 'base64url'
  | 'binary'
  | 'hex'
  | 'latin1'
  | 'ucs-2'
  | 'ucs2'
  | 'utf-16le'
  | 'utf-8'
  | 'utf16le'
  | 'utf8';

/** The ways to ask for a Buffer in place of a string. */
export type NoEncoding = 'buffer' | null | undefined;

export type AnyEncoding = Encoding | NoEncoding;
/** A string when an encoding is named, else a Buffer. */
export type Output<E extends AnyEncoding> = E extends Encoding ? string : NodeBuffer;

export type KeyInput = string | ArrayBufferView | ArrayBufferLike;

/** That of a key file. */
const MAX_TEXT_LENGTH = 1024 * 1024;

/** The runtime's own class where there is one, so that results pass its `Buffer.isBuffer`. */
function bufferClass(): typeof PackagedBuffer {
  return (
    (globalThis as { Buffer?: unknown } as { Buffer?: typeof PackagedBuffer }).Buffer ??
    PackagedBuffer
  );
}

export function isEncoding(encoding: unknown): boolean {
  const name = String(encoding).toLowerCase();
  return name === 'base64url' || PackagedBuffer.isEncoding(name);
}

/** Gives its name in lower case. */
export function readEncoding(encoding: unknown): string {
  if (isEncoding(encoding)) return String(encoding).toLowerCase();
  throw nodeError('ERR_UNKNOWN_ENCODING', `Unknown encoding: ${shown(encoding)}`);
}

function inputEncoding(encoding: unknown): string {
  const isNamed = typeof encoding === 'string' && encoding !== '' && encoding !== 'buffer';
  return isNamed ? readEncoding(encoding) : 'utf8';
}

export function isKeyInput(value: unknown): value is KeyInput {
  return typeof value === 'string' || isBufferSource(value);
}

/** The bytes of the argument `name`. Those of an array are not copied. */
export function bytesOf(input: KeyInput, encoding: unknown, name: string): Uint8Array {
  if (typeof input === 'string') {
    // The `buffer` package lacks base64url, but reads it as base64.
    return bufferClass().from(input, inputEncoding(encoding).replace('url', ''));
  }
  if (isBufferSource(input)) return viewOf(input);
  throw wrongArgument(
    name,
    'of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView',
  );
}

/** As `bytesOf`, for a key or a signature. `hold` gets what is decoded from a string. */
export function decode(input: KeyInput, encoding: unknown, name: string, hold?: Hold): Uint8Array {
  if (typeof input !== 'string') return bytesOf(input, encoding, name);
  if (input.length > MAX_TEXT_LENGTH) {
    throw nodeError('ERR_OUT_OF_RANGE', `The "${name}" argument is a string of over 1 MiB.`);
  }
  // Buffer looks each character up in a table, so it gets no hex, and only ill-formed base64.
  const bytes = decodeDigits(input, inputEncoding(encoding)) ?? bytesOf(input, encoding, name);
  return hold?.(bytes) ?? bytes;
}

function decodeDigits(text: string, encoding: string): Bytes | undefined {
  if (encoding !== 'hex' && !encoding.startsWith('base64')) return undefined;
  return withSecrets((hold) => {
    const digits = hold(new TextEncoder().encode(text));
    if (encoding !== 'hex') return decodeBase64(digits);
    // Node reads whole pairs, up to the first character that is no digit.
    const stray = digits.findIndex((code) => hexValue(code) < 0);
    return decodeHex(digits.subarray(0, (stray < 0 ? digits.length : stray) & ~1));
  });
}

/** A Buffer with memory of its own, or a string. It wipes `bytes`. */
export function encode<E extends AnyEncoding = undefined>(bytes: Bytes, encoding?: E): Output<E> {
  try {
    const isNamed = encoding && encoding !== 'buffer';
    return (
      isNamed ? toText(bytes, readEncoding(encoding)) : asBuffer(pinnedCopy(bytes))
    ) as Output<E>;
  } finally {
    wipe(bytes);
  }
}

/** Not a copy. A secret must be pinned. */
export function asBuffer(bytes: Bytes): NodeBuffer {
  return bufferClass().from(bytes.buffer) as NodeBuffer;
}

function toText(bytes: Bytes, encoding: string): string {
  if (encoding === 'hex') return encodeHex(bytes);
  if (encoding === 'base64' || encoding === 'base64url') return encodeBase64(bytes, encoding);
  return withSecrets((hold) => {
    const buffer = hold(asBuffer(pinnedCopy(bytes)));
    if (encoding !== 'utf8' && encoding !== 'utf-8') return buffer.toString(encoding);
    // The `buffer` package replaces invalid UTF-8 otherwise than Node and the Encoding Standard do.
    return new TextDecoder(encoding, { ignoreBOM: true }).decode(buffer);
  });
}
