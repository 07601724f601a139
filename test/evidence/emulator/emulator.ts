// Runs a unit's object code in Bochs, which emulates AVX-512, VPCLMULQDQ and GFNI.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { nativeFlags } from '../../../ts/tools/build/addon.ts';
import { C_FLAGS } from '../../../ts/tools/build/archs.ts';
import { compile, link } from '../../../ts/tools/build/compile.ts';
import { releaseOptions } from '../../../ts/tools/release/toolchain.ts';
import { run, runToEnd } from '../../../ts/tools/system/programs.ts';
import type { Depth } from '../ct/verdict.ts';
import { cancelAffineError, detourByteInserts, type Instruction } from './errata.ts';

const FOLDER = 'test/evidence/emulator';
const TEXT_START = 0x100000;
const CYLINDER_BYTES = 16 * 63 * 512;

const MACHINE = `
cpu: model=tigerlake, reset_on_triple_fault=0
memory: guest=64, host=64
display_library: term
speaker: enabled=0
sound: driver=dummy
port_e9_hack: enabled=1
panic: action=fatal
info: action=ignore
`;

/** What guest.c prints for a request, in each of its modes. */
interface Results {
  /** `wrong` counts bytes of the block, and `leftover` those of vector and mask registers. */
  answer: { status: number; wrong: number; leftover: number };
  measure: Depth & { leftover: number };
  step: { steps: number; trace: number };
}

const MODES = ['answer', 'measure', 'step'];

/** Addresses and instructions. */
type Listing = [number, string][];

export interface Guest {
  file: string;
  code: Listing;
}

/** From the output of either objdump. */
export function readListing(text: string, offset = 0): Listing {
  const lines = [...text.matchAll(/^ *([\da-f]+): *\t(.+)/gm)];
  return lines.map(([, address, instruction]) => [Number(`0x${address}`) + offset, instruction]);
}

/** `objects` define the BcUnit `symbol`. */
export async function linkGuest(objects: readonly string[], symbol: string): Promise<Guest> {
  const { compiler, target } = releaseOptions('linux-x64');
  const flags = [
    ...[...C_FLAGS, '-Inative/core', '-Inative', ...nativeFlags({ target })],
    ...['-mgeneral-regs-only', '-mno-red-zone', `-DBC_UNIT=${symbol}`],
  ];
  const own = await Promise.all([
    compile({ compiler, source: `${FOLDER}/guest.c`, flags }),
    compile({ compiler, source: `${FOLDER}/boot.S`, flags: [] }),
  ]);
  const inputs = [...objects, ...own, `${FOLDER}/guest.ld`];
  const file = await link({ compiler, inputs, flags: ['-nostdlib', '-static', '-fuse-ld=lld'] });
  const { stdout } = await runToEnd('objdump', ['-d', '-j.text', '--no-show-raw-insn', file]);
  return { file, code: readListing(stdout) };
}

const REGISTERS = 'rax rcx rdx rbx - rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15'.split(' ');

const ON_QUADWORDS = /^(vmovdq[au]64|vp(and|andn|or|xor|add|sub|ternlog|cmpeq|broadcast)q) /;

/**
 * How many bits of its mask an instruction can read: one a byte, unless its lanes are known to be
 * wider. The CPU ignores the higher bits, and clang leaves there whatever the register held.
 */
function mostLanes(instruction: string): number {
  if (!/%[xyz]mm/.test(instruction)) return 64;
  const bytes = /%zmm/.test(instruction) ? 64 : /%ymm/.test(instruction) ? 32 : 16;
  return ON_QUADWORDS.test(instruction) ? bytes / 8 : bytes;
}

/** The table of steps.h. A mask counts as part of an address, since it decides what is touched. */
function addressRegisters(code: Listing): Uint16Array {
  const table = new Uint16Array(2 * (code.at(-1)[0] + 1 - TEXT_START));
  for (const [address, instruction] of code) {
    const operands = instruction.match(/\(.*?\)/g)?.join();
    if (!operands || /^(data16 |cs )*(lea|nop|out)/.test(instruction)) continue;
    const entry = table.subarray(2 * (address - TEXT_START));
    const names = [...operands.matchAll(/%(?!rip|rsp)(\w+)/g)].map(([, name]) => name);
    // A gather has its addresses in a vector, and these three have a part outside the brackets.
    if (
      names.some((name) => !REGISTERS.includes(name)) ||
      /maskmov|xlat|^bt\w* +%/.test(instruction)
    ) {
      throw new Error(`cannot follow the address of ${instruction}`);
    }
    for (const name of names) entry[0] |= 1 << REGISTERS.indexOf(name);
    const mask = /\{%k(\d)\}/.exec(instruction);
    if (mask) entry[1] = Number(mask[1]) | (mostLanes(instruction) << 8);
  }
  return table;
}

/** Each ends where the next begins, and its bytes are a view of `program`. */
function instructionsIn(program: Buffer, code: Listing): Instruction[] {
  return code.slice(0, -1).map(([address, text], i) => {
    const offset = address - TEXT_START;
    return { offset, bytes: program.subarray(offset, code[i + 1][0] - TEXT_START), text };
  });
}

/** Gives the guest's lines. `inputFor` gives what follows its program, and may change that too. */
async function boot(guest: string, inputFor: (program: Buffer) => Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), 'binary-curves-'));
  const [rom, disk, settings, commands] = ['rom', 'disk', 'settings', 'commands'].map((name) =>
    join(folder, name),
  );
  try {
    await runToEnd('objcopy', ['-Obinary', '-j.rom', guest, rom]);
    await runToEnd('objcopy', ['-Obinary', '-R.rom', guest, disk]);
    const program = readFileSync(disk);
    const input = inputFor(program);
    // The ROM's last read is cut short, so the disk has a cylinder to spare.
    const cylinders = Math.ceil((program.length + input.length) / CYLINDER_BYTES) + 1;
    writeFileSync(disk, Buffer.concat([program, input], cylinders * CYLINDER_BYTES));
    writeFileSync(
      settings,
      `${MACHINE}romimage: file=${rom}\nata0-master: type=disk, path=${disk}\n`,
    );
    // Debian's build starts in its debugger.
    writeFileSync(commands, 'continue\nquit\n');
    const args = ['-q', '-f', settings, '-rc', commands];
    const { stdout, stderr } = await run('env', ['TERM=dumb', 'bochs', ...args]);
    if (!/Shutdown port/.test(stdout + stderr)) throw new Error(stdout.slice(-1000) + stderr);
    return stdout.match(/^\{.*\}$/gm).map((line) => JSON.parse(line));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

let affineOfZero: Promise<number> | undefined;

/** `expected` holds what each block should become. */
export async function emulate<Mode extends keyof Results>(
  { file, code }: Guest,
  mode: Mode,
  blocks: Uint8Array[],
  expected = blocks,
): Promise<Results[Mode][]> {
  const pairs = blocks.map((block, i) => [block, expected[i]]);
  affineOfZero ??= boot(file, () => new Uint8Array(8)).then(([first]) => first.affineOfZero);
  const error = await affineOfZero;
  const registers = mode === 'step' ? addressRegisters(code) : new Uint16Array(0);
  const words = [Uint32Array.of(pairs.length, MODES.indexOf(mode)), registers];
  const [header, table] = words.map(({ buffer }) => Buffer.from(buffer));
  const input = Buffer.concat([header, ...pairs.flat(), table]);
  const [first, ...results] = await boot(file, (program) => {
    const instructions = instructionsIn(program, code);
    cancelAffineError(instructions, error);
    const detours = detourByteInserts(instructions, program.length + input.length);
    if (mode === 'step' && detours.length > 0) throw new Error('cannot follow a detour');
    return Buffer.concat([input, detours]);
  });
  if (first.affineOfZero !== 0 || results.length !== pairs.length) {
    throw new Error('the emulated CPU cannot run native-avx512');
  }
  return results;
}
