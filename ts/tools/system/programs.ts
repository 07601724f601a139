// The one way to find a program and to run it, for the tools, the benchmark and the tests.
import { type ExecFileOptions, execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../build/paths.ts';

/** The path of the first of `names` that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The folder defaults to the project's root, and `env` adds to this process's. */
export type RunOptions = Pick<ExecFileOptions, 'cwd' | 'env' | 'timeout'>;

export interface Output {
  readonly stdout: string;
  readonly stderr: string;
}

/** Rejects unless the program exits with 0. The error has its `code`, `signal` and output. */
export function runToEnd(
  program: string,
  args: readonly string[] = [],
  { cwd = ROOT, env, timeout }: RunOptions = {},
): Promise<Output> {
  const options = { cwd, env: { ...process.env, ...env }, timeout, maxBuffer: 1 << 28 };
  return promisify(execFile)(program, args, options);
}

export interface Outcome extends Output {
  /** The exit code, or the signal that ended the program. */
  readonly status: number | string;
}

/** As `runToEnd`, where a failure is a result too. */
export function run(...command: Parameters<typeof runToEnd>): Promise<Outcome> {
  return runToEnd(...command).then(
    (output) => ({ status: 0, ...output }),
    ({ signal, code, stdout, stderr }) => ({ status: signal ?? code, stdout, stderr }),
  );
}
