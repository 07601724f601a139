// Opens an addon's file. It has no import of Node's and no literal path for a bundler to follow.

import type { Cause } from '../../base/errors.ts';
import { rethrowStackOverflow } from '../../base/stack.ts';
import { prebuildsFolder } from './folder.ts';

declare const process: {
  platform: string;
  arch: string;
  dlopen(module: { exports: object }, path: string, flags: number): void;
  getBuiltinModule(name: 'node:fs'): {
    openSync(path: string, flags: 'r'): number;
    readSync(file: number, into: Uint8Array, offset: number, length: number, from: number): number;
    closeSync(file: number): void;
  };
};

/** A missing symbol then fails the load, and no lazy resolver saves registers in mid-call. */
const RTLD_NOW = 2;

const ELF_MAGIC = 0x7f454c46;
const ELF_HEADER_BYTES = 64;

/** Where an ELF header says that its last section header lies. */
function lastSectionHeader(header: DataView): { start: number; length: number } {
  const is64Bit = header.getUint8(4) === 2;
  const table = header.getUint32(is64Bit ? 40 : 32, true);
  const length = header.getUint16(is64Bit ? 58 : 46, true);
  const count = header.getUint16(is64Bit ? 60 : 48, true);
  return { start: table + Math.max(count - 1, 0) * length, length };
}

/**
 * An ELF loader maps a file without looking at its length, and dies of SIGBUS past the end. Linkers
 * write the section headers last, so the file is whole if the last one is there and is not zeros.
 * The loaders of Windows and macOS check the length themselves.
 */
function isTruncated(path: string): boolean {
  const { openSync, readSync, closeSync } = process.getBuiltinModule('node:fs');
  const bytes = new Uint8Array(ELF_HEADER_BYTES);
  const header = new DataView(bytes.buffer);
  const file = openSync(path, 'r');
  try {
    if (readSync(file, bytes, 0, bytes.length, 0) < bytes.length) return true;
    if (header.getUint32(0) !== ELF_MAGIC) return false;
    const { start, length } = lastSectionHeader(header);
    const count = readSync(file, bytes.fill(0), 0, bytes.length, start);
    return count < length || bytes.every((byte) => byte === 0);
  } finally {
    closeSync(file);
  }
}

function openAddon(name: string): object {
  const platform = `${process.platform}-${process.arch}`;
  const separator = process.platform === 'win32' ? '\\' : '/';
  const path = `${prebuildsFolder()}/${platform}/${name}.node`.replaceAll('/', separator);
  try {
    if (isTruncated(path)) throw new Error(`${path} is truncated; install the package again`);
  } catch (error) {
    const isMissing = (error as { code?: string }).code === 'ENOENT';
    throw isMissing ? new Error(`none was built for ${platform}`) : error;
  }
  const module = { exports: {} };
  process.dlopen(module, path, RTLD_NOW);
  return module.exports;
}

const opened = /* @__PURE__ */ new Map<string, object>();

/** A cause may pass (EMFILE), so the next call tries again. */
export function loadAddon<Exports>(name: string): Exports | Cause {
  try {
    if (!opened.has(name)) opened.set(name, openAddon(name));
  } catch (error) {
    rethrowStackOverflow(error);
    return `There is no addon for this platform: ${(error as Error).message}`;
  }
  return opened.get(name) as Exports;
}
