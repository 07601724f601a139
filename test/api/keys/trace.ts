// Counts the work of ts/src/keys with V8's block coverage, which no load on the machine can change.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { runToEnd } from '../../../ts/tools/system/programs.ts';

export interface Trace {
  /** How many blocks of code ran. */
  steps: number;
  /** A hash of how often each one did. */
  path: string;
}

/** Each call is a function of `binary-curves/keys`, and its arguments after the curve, K-283. */
export async function trace(calls: [name: string, ...values: unknown[]][]): Promise<Trace[]> {
  const folder = mkdtempSync(join(tmpdir(), 'trace-'));
  try {
    writeFileSync(join(folder, 'calls'), serialize(calls));
    const script = join(import.meta.dirname, 'fixtures/trace.mjs');
    // An inlined call is not counted.
    const args = ['--no-opt', '--no-maglev', script, join(folder, 'calls')];
    return JSON.parse((await runToEnd(process.execPath, args)).stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const traceImports = (files: unknown[]) =>
  trace(files.map((file) => ['importKeyFor', file]));
