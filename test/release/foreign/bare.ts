// Puts a shipped x64 addon in the emulator's guest, which calls one curve's native-avx512 unit
// directly. The binding around it is the same for every backend, and runs in the other tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { link } from '../../../ts/tools/build/compile.ts';
import { execute } from '../../../ts/tools/build/jobs.ts';
import { RELEASE_COMPILER } from '../../../ts/tools/release/toolchain.ts';
import { entryPoints } from '../../evidence/ct/coverage.ts';
import { writeInput } from '../../evidence/ct/driver.ts';
import { type Guest, linkGuest, readListing } from '../../evidence/emulator/emulator.ts';
import { ROOT } from '../../support/tools.ts';
import { type Image, readMachO, readPe } from './images.ts';
import { imageLines } from './relink.ts';

/** A BcUnit starts with the curve's name and its sizes, of which the last is a batch's stack. */
const HEADER_WORDS =
  1 +
  readFileSync(join(ROOT, 'native/core/abi.h'), 'utf8').match(/^ {2}size_t \w+_bytes;/gm).length;

async function readElf(path: string): Promise<Image> {
  const [file, text] = [readFileSync(path), await execute('readelf', ['-lrW', path])];
  const segments = [...text.matchAll(/LOAD +(\w+) (\w+) \w+ (\w+) (\w+)/g)].map((row) =>
    row.map(Number),
  );
  const bytes = Buffer.alloc(Math.max(...segments.map(([, , address, , size]) => address + size)));
  for (const [, offset, address, stored] of segments)
    file.copy(bytes, address, offset, offset + stored);
  const pointers: Image['pointers'] = new Map();
  for (const [, address, value, name] of text.matchAll(
    /^(\w+) +\w+ R_X86_64_\w+ +(\w+) ?(\w*)/gm,
  )) {
    pointers.set(Number(`0x${address}`), name || Number(`0x${value}`));
  }
  return { bytes, pointers, register: 0 };
}

/** The files have no symbols. Of a curve's units, the one with most lanes needs most stack. */
function findUnit({ bytes, pointers }: Image, curve: string): number {
  const isName = (target: number | string) =>
    typeof target === 'number' &&
    bytes.toString('latin1', target, target + curve.length + 1) === `${curve}\0`;
  const batchStack = (unit: number) => bytes.readUInt32LE(unit + 8 * (HEADER_WORDS - 1));
  const units = [...pointers]
    .filter(([at, target]) => isName(target) && !pointers.has(at + 8))
    .map(([at]) => at);
  return units.sort((a, b) => batchStack(b) - batchStack(a))[0];
}

/** What the core imports. Anything else is left null, so that a call of it ends the machine. */
const IMPORTS = /^(memcpy|memset|_*bzero|_*chkstk\w*)$/;

const UNIX_IMPORTS = `
import_memcpy: jmp memcpy
import_bzero: mov %rsi, %rdx; xor %esi, %esi
import_memset: jmp memset
call_core: jmp *%rax`;

/** Between the two calling conventions, in each direction. */
const WINDOWS_IMPORTS = `
.irp name, memcpy, memset
import_\\name: push %rdi; push %rsi; mov %rcx, %rdi; mov %rdx, %rsi; mov %r8, %rdx
  call \\name; pop %rsi; pop %rdi; ret
.endr
call_core: sub $56, %rsp; mov %r9, 40(%rsp); mov %r8, 32(%rsp)
  mov %rcx, %r9; mov %rdx, %r8; mov %rsi, %rdx; mov %rdi, %rcx
  call *%rax; add $56, %rsp; ret`;

function pointerTo(target: number | string): string {
  if (typeof target === 'number') return `.quad image + ${target}`;
  return `.quad ${IMPORTS.test(target) ? `import_${target.replace(/^_+|_darwin/g, '')}` : 0}`;
}

function assemblyOf(image: Image, file: string, curve: string, isWindows: boolean): string {
  const unit = findUnit(image, curve);
  const entries = entryPoints().map((_, i) => unit + 8 * (HEADER_WORDS + i));
  return [
    ...imageLines(image, file, pointerTo),
    '.data\n.p2align 3\n.globl shipped_unit\nshipped_unit:',
    `.incbin "${file}", ${unit}, ${8 * HEADER_WORDS}`,
    ...entries.map((at) => `.quad entry_${at}`),
    '.text\nimport_chkstk: ret',
    ...entries.map((at) => `entry_${at}: mov image + ${at}, %rax; jmp call_core`),
    isWindows ? WINDOWS_IMPORTS : UNIX_IMPORTS,
    '',
  ].join('\n');
}

const READERS = { linux: readElf, darwin: readMachO, win32: readPe };

/** Gives a function that builds the guest for a curve. */
export async function openAddon(path: string, platform: keyof typeof READERS) {
  const image = await READERS[platform](path);
  const bytes = writeInput(image.bytes, '.image');
  const listing = await execute('llvm-objdump-19', ['-d', '-p', '--no-show-raw-insn', path]);
  const base = Number(`0x${/^ImageBase\s+(\w+)/m.exec(listing)?.[1] ?? 0}`);

  return async (curve: string): Promise<Guest> => {
    const source = writeInput(assemblyOf(image, bytes, curve, platform === 'win32'), '.s');
    const object = await link({
      compiler: RELEASE_COMPILER,
      inputs: [source],
      flags: ['-c'],
      extension: '.o',
    });
    const { file, code } = await linkGuest([object], 'shipped_unit');
    const [, start] = /^(\w+) . image$/m.exec(await execute('nm', [file]));
    return { file, code: [...code, ...readListing(listing, Number(`0x${start}`) - base)] };
  };
}
