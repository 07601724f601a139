// Checks of arguments. Arrays are read through the engine's own getters, which know an array from
// another realm and which a subclass or an own property cannot mislead.
import type { Bytes } from './types.ts';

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

/** 'string', 'Array', 'ArrayBuffer', 'KeyObject' and so on. Never the value, which may be a key. */
function typeOf(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value !== 'object') return typeof value;
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  return getTag.call(value) ?? (tag === 'Object' || tag === 'Uint8Array' ? 'object' : tag);
}

export function wrongType(name: string, needed: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${needed}, got ${typeOf(value)}`);
}

function wayToBytes(type: string): string {
  if (type === 'string') return ' (decode hex or base64 first, or read PEM with importKey)';
  if (type.endsWith('ArrayBuffer')) return ' (wrap it in new Uint8Array(buffer))';
  if (type === 'DataView')
    return ' (use new Uint8Array(view.buffer, view.byteOffset, view.byteLength))';
  if (type === 'KeyObject') return ' (export it as PEM, and read that with importKey)';
  return '';
}

export function assertBytes(value: unknown, name: string): asserts value is Uint8Array {
  if (isBytes(value)) return;
  throw wrongType(name, `a Uint8Array${wayToBytes(typeOf(value))}`, value);
}

export function copyBytes(bytes: Uint8Array): Bytes {
  // The constructor throws on a detached array, which is merely empty everywhere else.
  return byteLength(bytes) === 0 ? new Uint8Array() : new Uint8Array(bytes);
}

/** With no `fallback` the flag is required. */
export function readFlag(value: unknown, name: string, fallback?: boolean): boolean {
  const flag = value === undefined ? fallback : value;
  if (typeof flag !== 'boolean') throw wrongType(name, 'a boolean', value);
  return flag;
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
