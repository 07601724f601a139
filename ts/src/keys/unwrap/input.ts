// From what the caller passed to bytes that can be wiped.
import { byteLength, isBytes, tagOf, wrongType } from '../../base/arguments.ts';
import { type Hold, pinnedBytes, pinnedCopy } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { checkFileSize } from '../refusals.ts';
import { startsAsDer } from './der-blocks.ts';

/** The content of a key file, or a JWK or JWK Set as an object. */
export type KeyData =
  | string
  | Uint8Array
  | ArrayBufferLike
  | DataView
  | { readonly kty?: string | undefined }
  | { readonly keys: readonly object[] };

const HOW_TO_EXPORT = new Map([
  ['KeyObject', " (call the KeyObject's export() first)"],
  ['CryptoKey', ' (export it with subtle.exportKey first)'],
  ['File', ' (await its arrayBuffer() first)'],
  ['Blob', ' (await its arrayBuffer() first)'],
  ['Promise', ' (await it first)'],
]);

export function isJwkObject(data: KeyData): boolean {
  if (typeof data === 'string' || tagOf(data) !== 'Object' || isBytes(data)) return false;
  return 'kty' in data || ('keys' in data && Array.isArray(data.keys));
}

/** `isText` says that the bytes are the UTF-8 of a string, and so are no DER. */
export function fileOf(data: KeyData, hold: Hold): { file: Bytes; isText: boolean } {
  if (typeof data !== 'string') {
    const view = viewOf(data);
    checkFileSize(byteLength(view));
    return { file: hold(pinnedCopy(view)), isText: false };
  }
  checkFileSize(data.length);
  const der = derOfString(data, hold);
  const file = der ?? hold(new TextEncoder().encode(data));
  checkFileSize(file.length);
  return { file, isText: !der };
}

function viewOf(data: Exclude<KeyData, string>): Uint8Array {
  if (isBytes(data)) return data;
  const type = tagOf(data);
  if (type === 'ArrayBuffer' || type === 'SharedArrayBuffer') {
    const buffer = data as ArrayBufferLike;
    return buffer.byteLength === 0 ? new Uint8Array() : new Uint8Array(buffer);
  }
  if (type === 'DataView' && ArrayBuffer.isView(data)) {
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  }
  const hint = HOW_TO_EXPORT.get(type) ?? '';
  throw wrongType('data', `a key file's content, as a string or bytes, or a JWK${hint}`, data);
}

/** atob and node-forge give DER as a string with one character for each byte. */
function derOfString(text: string, hold: Hold): Bytes | undefined {
  const bytes = hold(pinnedBytes(text.length));
  let allBits = 0;
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = text.charCodeAt(i);
    allBits |= text.charCodeAt(i);
  }
  return allBits < 0x100 && startsAsDer(bytes) ? bytes : undefined;
}
