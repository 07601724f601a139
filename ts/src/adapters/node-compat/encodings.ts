// Node's rules for arguments and results that are bytes or encoded strings.
// The path names the npm package, which a bare 'buffer' would not in Node and in some bundlers.
import { Buffer as PackagedBuffer } from 'buffer/index.js';
import type { Bytes } from '../../base/types.ts';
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

/** The runtime's own class where there is one, so that results pass its `Buffer.isBuffer`. */
function bufferClass(): typeof PackagedBuffer {
  return (
    (globalThis as { Buffer?: unknown } as { Buffer?: typeof PackagedBuffer }).Buffer ??
    PackagedBuffer
  );
}

/** The encoding's name for Buffer. The `buffer` package lacks base64url, but reads it as base64. */
function resolve(encoding: unknown): { name: string; urlSafe: boolean } {
  const name = String(encoding).toLowerCase();
  if (name === 'base64url') return { name: 'base64', urlSafe: true };
  if (PackagedBuffer.isEncoding(name)) return { name, urlSafe: false };
  throw nodeError('ERR_UNKNOWN_ENCODING', `Unknown encoding: ${shown(encoding)}`);
}

function isAnyArrayBuffer(value: unknown): value is ArrayBufferLike {
  return /^\[object (Shared)?ArrayBuffer]$/.test(Object.prototype.toString.call(value));
}

export function isEncoding(name: unknown): boolean {
  return /^base64url$/i.test(`${name}`) || PackagedBuffer.isEncoding(`${name}`);
}

export function isKeyInput(value: unknown): value is KeyInput {
  return typeof value === 'string' || ArrayBuffer.isView(value) || isAnyArrayBuffer(value);
}

/** The bytes of the argument `name`. Those of an array are not copied. */
export function viewOf(input: KeyInput, encoding: unknown, name: string): Uint8Array {
  if (typeof input === 'string') {
    const isNamed = typeof encoding === 'string' && encoding !== '' && encoding !== 'buffer';
    return viewOf(bufferClass().from(input, isNamed ? resolve(encoding).name : 'utf8'), null, name);
  }
  if (ArrayBuffer.isView(input)) {
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  }
  if (isAnyArrayBuffer(input)) return new Uint8Array(input);
  throw wrongArgument(
    name,
    'of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView',
  );
}

/** A copy of the bytes of `input`, which the caller may wipe. */
export function decode(input: KeyInput, encoding: unknown, name = 'key'): Bytes {
  const view = viewOf(input, encoding, name);
  const bytes = view.slice();
  // Node cuts small Buffers from a pool, which any other small Buffer exposes.
  if (typeof input === 'string') view.fill(0);
  return bytes;
}

/** Takes `bytes` over: they become the Buffer's memory, or are wiped once they are a string. */
export function encode(bytes: Bytes, encoding: unknown): NodeBuffer | string {
  const buffer = bufferClass().from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!encoding || encoding === 'buffer') return buffer as unknown as NodeBuffer;
  try {
    const { name, urlSafe } = resolve(encoding);
    // The `buffer` package replaces invalid UTF-8 otherwise than Node and the Encoding Standard do.
    if (/^utf-?8$/.test(name)) return new TextDecoder(name, { ignoreBOM: true }).decode(bytes);
    const text = buffer.toString(name);
    return urlSafe ? text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '') : text;
  } finally {
    bytes.fill(0);
  }
}
