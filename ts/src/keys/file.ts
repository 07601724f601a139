// From what the caller passed to the content of a key file, through any hex or base64 around it.
import { byteLength, copyBytes, isBytes, wrongType } from '../base/arguments.ts';
import type { Bytes } from '../base/types.ts';
import { type Block, derBlocks, pemBlocks, startsAsDer, type Track } from './blocks.ts';
import { holdsJwk } from './jwk.ts';
import { malformed, tooLarge } from './refusals.ts';
import { holdsSshKey } from './ssh.ts';
import {
  fromBase64,
  fromBinaryString,
  fromHex,
  toAscii,
  toBinaryString,
  undoEscapes,
} from './text.ts';
import { whyUnreadable } from './unreadable.ts';

/** The content of a key file, or a JWK or JWK Set as an object. */
export type KeyData =
  | string
  | Uint8Array
  | ArrayBufferLike
  | DataView
  | { readonly kty?: string | undefined }
  | { readonly keys: readonly object[] };

export type Content = { form: 'blocks'; blocks: Block[] } | { form: 'jwk' | 'ssh'; text: string };

const MAX_FILE_BYTES = 1024 * 1024;
/** A Kubernetes secret adds a layer of base64 to a key that may have one already. */
const MAX_LAYERS = 2;

const HOW_TO_EXPORT = new Map([
  ['KeyObject', " (call the KeyObject's export() first)"],
  ['CryptoKey', ' (WebCrypto has no binary curves, so a CryptoKey is on none)'],
  ['File', ' (await its arrayBuffer() first)'],
  ['Blob', ' (await its arrayBuffer() first)'],
  ['Promise', ' (await it first)'],
]);

/** Calls `use` with the content, and then wipes every array that was decoded or tracked. */
export function withContent<T>(data: KeyData, use: (content: Content, track: Track) => T): T {
  const toWipe: Uint8Array[] = [];
  const track: Track = (bytes) => toWipe.push(bytes);
  try {
    const file = fileOf(data);
    const content = open(file, MAX_LAYERS, track);
    if (content) return use(content, track);
    const text = typeof file === 'string' ? file : toBinaryString(file);
    throw malformed(whyUnreadable(text, typeof data === 'string'));
  } finally {
    for (const bytes of toWipe) bytes.fill(0);
  }
}

function fileOf(data: KeyData): string | Bytes {
  const source = sourceOf(data);
  if ((typeof source === 'string' ? utf8Length(source) : byteLength(source)) > MAX_FILE_BYTES) {
    throw tooLarge(
      'is over 1 MiB. Check that it is the right file, or pass only the block of the key',
    );
  }
  if (typeof source !== 'string') return copyBytes(source);
  // atob and node-forge give DER as a string with one character for each byte.
  const isDer =
    !/[\u0100-\uffff]/.test(source) && startsAsDer(fromBinaryString(source.slice(0, 5)));
  return isDer ? fromBinaryString(source) : source;
}

function sourceOf(data: KeyData): string | Uint8Array {
  if (typeof data === 'string' || isBytes(data)) return data;
  // The tag, unlike instanceof, knows an object from another realm.
  const type = Object.prototype.toString.call(data).slice('[object '.length, -1);
  if (type === 'ArrayBuffer' || type === 'SharedArrayBuffer') {
    const buffer = data as ArrayBufferLike;
    return buffer.byteLength === 0 ? '' : new Uint8Array(buffer);
  }
  if (type === 'DataView' && ArrayBuffer.isView(data)) {
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  }
  if (type === 'Object' && ('kty' in data || ('keys' in data && Array.isArray(data.keys)))) {
    return JSON.stringify(data);
  }
  const hint = HOW_TO_EXPORT.get(type) ?? '';
  throw wrongType('data', `a key file's content, as a string or bytes, or a JWK${hint}`, data);
}

/** Counts no further than the limit needs. */
function utf8Length(text: string): number {
  let length = text.length;
  for (let i = 0; i < text.length && length <= MAX_FILE_BYTES; i++) {
    const unit = text.charCodeAt(i);
    const isSurrogate = unit >> 11 === 0x1b;
    if (unit >= 0x80) length += unit < 0x800 || isSurrogate ? 1 : 2;
  }
  return length;
}

function open(file: string | Bytes, layers: number, track: Track): Content | undefined {
  if (typeof file !== 'string') {
    track(file);
    // DER is decided first: a certificate's extension may hold PEM text, which is not its key.
    if (startsAsDer(file)) return { form: 'blocks', blocks: derBlocks(file) };
  }
  const text = toAscii(typeof file === 'string' ? file : toBinaryString(file));
  const unescaped = undoEscapes(text);
  const blocks = pemBlocks(unescaped, track);
  if (blocks.length > 0) return { form: 'blocks', blocks };
  if (holdsJwk(text)) return { form: 'jwk', text };
  if (holdsSshKey(text)) return { form: 'ssh', text };
  const inner = layers > 0 && (fromHex(unescaped) ?? fromBase64(unescaped));
  return inner ? open(inner, layers - 1, track) : undefined;
}
