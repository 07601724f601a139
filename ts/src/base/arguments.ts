// Checks of arguments. Arrays are read through the engine's own getters, which know an array from
// another realm and which a subclass or an own property cannot mislead.
import type { Bytes, Signal } from './types.ts';

function intrinsicGetter<T>(key: PropertyKey): (this: unknown) => T {
  const typedArray = Object.getPrototypeOf(Uint8Array.prototype);
  return Object.getOwnPropertyDescriptor(typedArray, key)?.get as () => T;
}

const getTag = /* @__PURE__ */ intrinsicGetter<string | undefined>(Symbol.toStringTag);
const getLength = /* @__PURE__ */ intrinsicGetter<number>('length');

export function isBytes(value: unknown): value is Uint8Array {
  return getTag.call(value) === 'Uint8Array';
}

/** Zero when the buffer is detached, or has shrunk from under the view. */
export function byteLength(bytes: Uint8Array): number {
  return getLength.call(bytes);
}

/** What a value calls itself, such as 'ArrayBuffer', in whichever realm it was made. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** 'string', 'Array', 'ArrayBuffer', 'KeyObject' and so on. Never the value, which may be a key. */
function typeOf(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value;
  const tag = tagOf(value);
  return getTag.call(value) ?? (tag === 'Object' || tag === 'Uint8Array' ? 'object' : tag);
}

export function wrongType(name: string, needed: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${needed}, got ${typeOf(value)}`);
}

function wayToBytes(type: string, isMessage: boolean): string {
  if (type === 'string' && isMessage) return ' (use new TextEncoder().encode(text))';
  if (type === 'string') return ' (decode hex or base64 first, or read PEM with importKey)';
  if (type.endsWith('ArrayBuffer')) return ' (wrap it in new Uint8Array(buffer))';
  if (type === 'DataView')
    return ' (use new Uint8Array(view.buffer, view.byteOffset, view.byteLength))';
  if (type === 'KeyObject') return ' (export it as PEM, and read that with importKey)';
  return '';
}

/** `isMessage` says that a string is likely to be text, and not an encoding of a key. */
export function assertBytes(
  value: unknown,
  name: string,
  isMessage = false,
): asserts value is Uint8Array {
  if (isBytes(value)) return;
  throw wrongType(name, `a Uint8Array${wayToBytes(typeOf(value), isMessage)}`, value);
}

export function copyBytes(bytes: Uint8Array): Bytes {
  // The constructor throws on a detached array, which is merely empty everywhere else.
  return byteLength(bytes) === 0 ? new Uint8Array() : new Uint8Array(bytes);
}

/**
 * The caller's bytes, not copied, as an array that other code can trust: no subclass, own property or
 * other realm has a say in its length or content. It is for reading once, and at once.
 */
export function plainView(bytes: Uint8Array): Uint8Array {
  const length = byteLength(bytes);
  if (length === 0) return new Uint8Array();
  const intrinsic = Uint8Array.prototype;
  const offset = Reflect.get(intrinsic, 'byteOffset', bytes);
  return new Uint8Array(Reflect.get(intrinsic, 'buffer', bytes), offset, length);
}

/** Bytes as they are, or a string as UTF-8, which is never shorter than the string. */
export function readText(value: unknown, name: string, maxBytes = Infinity): Uint8Array {
  const isText = typeof value === 'string';
  if (!isText && !isBytes(value)) throw wrongType(name, 'a string or a Uint8Array', value);
  const bytes = isText ? value.length <= maxBytes && new TextEncoder().encode(value) : value;
  if (bytes && byteLength(bytes) <= maxBytes) return bytes;
  throw new RangeError(`${name} must be at most ${maxBytes} bytes`);
}

/** With no `fallback` the flag is required. */
export function readFlag(value: unknown, name: string, fallback?: boolean): boolean {
  const flag = value === undefined ? fallback : value;
  if (typeof flag !== 'boolean') throw wrongType(name, 'a boolean', value);
  return flag;
}

export function checkSignal(signal: Signal | undefined): void {
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    throw wrongType('options.signal', 'an AbortSignal', signal);
  }
}

/**
 * Refuses a key that is not `known`, since a dropped option may be one that asks for protection. So
 * is an object with a tag: a Map, a promise, a signal or bytes would pass for no options at all.
 */
export function readOptions<T extends object>(
  options: T | undefined,
  known: readonly (keyof T & string)[],
  name = 'options',
): Partial<T> {
  if (options === undefined) return {};
  if (typeof options !== 'object' || options === null || Symbol.toStringTag in options) {
    throw wrongType(name, 'an object', options);
  }
  for (const key in options) {
    if (!known.includes(key) && options[key] !== undefined && !(key in Object.prototype)) {
      throw new TypeError(`${name}.${key} is unknown: the known keys are ${known.join(', ')}`);
    }
  }
  return options;
}
