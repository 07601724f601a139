import { mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import { ROOT } from '../../support/tools.ts';

export interface CodeBlock {
  line: number;
  language: string;
  flags: string[];
  code: string;
}

export function codeBlocks(markdown: string): CodeBlock[] {
  const fences = markdown.matchAll(/^( *)```(.*)\n([\s\S]*?)^\1```$/gm);
  return Array.from(fences, ({ index, 2: info = '', 3: code = '' }) => {
    const [language = '', ...flags] = info.trim().split(/\s+/);
    return { line: markdown.slice(0, index).split('\n').length, language, flags, code };
  });
}

export function readPage(path: string): CodeBlock[] {
  return codeBlocks(readFileSync(join(ROOT, path), 'utf8'));
}

function fileName({ flags }: CodeBlock): string | undefined {
  return flags.find((flag) => flag.startsWith('file='))?.slice('file='.length);
}

export function isRunnable(block: CodeBlock): boolean {
  if (block.language === 'sh') return block.flags.includes('run');
  const isJavaScript = /^(m?js|javascript)$/.test(block.language);
  return isJavaScript && !block.flags.includes('no-run') && !fileName(block);
}

/** A new folder that has the built package and the page's named files. The caller removes it. */
export function makeProject(blocks: CodeBlock[]): string {
  const folder = mkdtempSync(join(tmpdir(), 'examples-'));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/binary-curves'));
  for (const name of ['age-encryption', 'hpke']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
  for (const block of blocks) {
    const name = fileName(block);
    if (name) writeFileSync(join(folder, name), block.code);
  }
  return folder;
}

export async function runBlock({ language, line, code }: CodeBlock, folder: string): Promise<void> {
  // Vitest may ask for colours, which console.log would then print.
  const options = { cwd: folder, env: { FORCE_COLOR: undefined }, timeout: 50_000 };
  if (language === 'sh') {
    await runToEnd('sh', ['-ec', code], options);
    return;
  }
  const script = join(folder, `line-${line}.mjs`);
  writeFileSync(script, code);
  const { stdout, stderr } = await runToEnd(process.execPath, [script], options);
  expect(stderr).toBe('');
  const stated = Array.from(code.matchAll(/\/\/ → (.*)/g), ([, text = '']) => matcher(text));
  if (stated.length > 0) expect(stdout.trimEnd().split('\n')).toEqual(stated);
}

function matcher(text: string): unknown {
  const pattern = text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replaceAll('…', '.*');
  return expect.stringMatching(new RegExp(`^${pattern}$`));
}
