// Node and WebCrypto take bytes in any view or buffer, where our own calls take a Uint8Array.
import { byteLength, isBytes, tagOf } from '../base/arguments.ts';

export function isBufferSource(value: unknown): value is ArrayBufferView | ArrayBufferLike {
  return ArrayBuffer.isView(value) || ['ArrayBuffer', 'SharedArrayBuffer'].includes(tagOf(value));
}

/** The bytes, not copied. What is detached is empty. */
export function viewOf(source: ArrayBufferView | ArrayBufferLike): Uint8Array {
  // Asking a short array for its buffer would leave a copy of it in V8's heap.
  if (isBytes(source)) return byteLength(source) === 0 ? new Uint8Array() : source;
  const isView = ArrayBuffer.isView(source);
  const buffer = isView ? source.buffer : source;
  if (buffer.byteLength === 0) return new Uint8Array();
  return new Uint8Array(buffer, isView ? source.byteOffset : 0, source.byteLength);
}
