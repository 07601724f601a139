// Runs programs, at most one for each core.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { run } from '../system/programs.ts';
import { ROOT } from './paths.ts';

let freeSlots = Math.max(1, Number(process.env.BINARY_CURVES_JOBS) || availableParallelism());
const waiting: (() => void)[] = [];

export async function inSlot<T>(job: () => Promise<T>): Promise<T> {
  if (freeSlots > 0) freeSlots--;
  else await new Promise<void>((start) => waiting.push(start));
  try {
    return await job();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else freeSlots++;
  }
}

/** A command may carry arguments of its own, as in CC='ccache gcc', or be a path with spaces. */
function split(command: string, args: readonly string[]): [string, string[]] {
  if (existsSync(command)) return [command, [...args]];
  const [program = '', ...leading] = command.trim().split(/\s+/);
  return [program, [...leading, ...args]];
}

/** Runs a command in the project's root, passes its warnings on and gives its output. */
export async function execute(command: string, args: readonly string[]): Promise<string> {
  const { status, stdout, stderr } = await run(...split(command, args));
  if (status !== 0) throw new Error(`${command} ${args.join(' ')}\n${stdout + stderr || status}`);
  process.stderr.write(stderr);
  return stdout;
}

/** What the command prints, or undefined if it is missing or fails. */
export function ask(command: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(...split(command, args), { cwd: ROOT, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}
