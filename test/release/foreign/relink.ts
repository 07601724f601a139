// A test loader for macOS and for Windows on arm64. Their calling conventions agree with Linux's on
// all that an addon passes, so the file's bytes, unchanged but for the pointers that any loader fills
// in, are wrapped in a Linux addon. They then run against a real Node-API, and against system.c.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { link } from '../../../ts/tools/build/compile.ts';
import type { Machine } from '../../support/machines.ts';
import { ROOT } from '../../support/tools.ts';
import { type Image, readMachO, readPe } from './images.ts';

const SYSTEM = 'test/release/foreign/system.c';
const STAND_INS = new Set(readFileSync(join(ROOT, SYSTEM), 'utf8').match(/(?<=\bforeign_)\w+/g));

function pointerTo(target: number | string): string {
  if (typeof target === 'number') return `.quad image + ${target}`;
  return `.quad ${STAND_INS.has(target) ? 'foreign_' : ''}${target}`;
}

/** Assembly for the image, whose bytes are in `file`, with `point` writing each of its pointers. */
export function imageLines({ bytes, pointers }: Image, file: string, point = pointerTo): string[] {
  const lines = ['.section .image, "awx"', '.p2align 14', 'image:'];
  let done = 0;
  for (const [offset, target] of [...pointers].sort(([a], [b]) => a - b)) {
    if (offset > done) lines.push(`.incbin "${file}", ${done}, ${offset - done}`);
    lines.push(point(target));
    done = offset + 8;
  }
  if (bytes.length > done) lines.push(`.incbin "${file}", ${done}`);
  return lines;
}

function assemblyOf(image: Image, file: string): string {
  const { register, entry } = image;
  const lines = imageLines(image, file);
  lines.push('.data', '.p2align 3', '.globl image_register, image_entry');
  lines.push(`image_register: ${pointerTo(register)}`);
  lines.push(`image_entry: ${entry ? pointerTo(entry) : '.quad 0'}`);
  return `${lines.join('\n')}\n`;
}

/** Gives the path of a file through which the machine's Node runs the addon at `path`. */
export async function loadableOn({ host, addon }: Machine, path: string): Promise<string> {
  if (host === addon) return path;
  const image = await (addon.startsWith('darwin') ? readMachO(path) : readPe(path));
  const folder = mkdtempSync(join(tmpdir(), 'binary-curves-'));
  try {
    const [bytes, source] = [join(folder, 'image'), join(folder, 'image.s')];
    writeFileSync(bytes, image.bytes);
    writeFileSync(source, assemblyOf(image, bytes));
    return await link({
      compiler: host === 'linux-arm64' ? 'aarch64-linux-gnu-gcc' : 'cc',
      inputs: [SYSTEM, source],
      reads: [bytes],
      flags: ['-O2', '-fPIC', '-shared', '-Wl,-Bsymbolic,-z,noexecstack,--no-warn-rwx-segments'],
      extension: '.node',
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
