// Copies of the checkout, for builds that must start clean or leave this one as it is.

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './build/paths.ts';
import { runToEnd } from './system/programs.ts';

/** Copies every file that git does not ignore. */
export function copySources(folder: string): void {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const paths = execFileSync('git', args, { cwd: ROOT, encoding: 'utf8' }).split('\0');
  for (const path of paths.filter((path) => path && existsSync(join(ROOT, path)))) {
    cpSync(join(ROOT, path), join(folder, path));
  }
}

/** A copy that shares this checkout's dependencies. */
export function copyCheckout(folder: string): string {
  copySources(folder);
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  return folder;
}

/** `npm run build` in a copy. Gives what it printed. */
export async function buildIn(folder: string, args: string[], env: NodeJS.ProcessEnv) {
  const command = ['run', '--silent', 'build', '--', ...args];
  return (await runToEnd('npm', command, { cwd: folder, env })).stderr;
}
