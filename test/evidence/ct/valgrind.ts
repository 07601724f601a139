// Runs programs, Node among them, under valgrind's memcheck.
import { linkAddon, NODE_API_FLAGS } from '../../../ts/tools/build/addon.ts';
import { compile } from '../../../ts/tools/build/compile.ts';
import { type Outcome, runToEnd } from '../../../ts/tools/system/programs.ts';
import { writeInput } from './driver.ts';

// The program counts reports around each call (marks.h), so none is suppressed and none is capped.
const MEMCHECK = ['--quiet', '--error-limit=no', '--leak-check=no', '--default-suppressions=no'];

/** Loading debug information about inlined calls takes most of valgrind's start. */
const QUICK_START = ['--read-inline-info=no'];

/** A full collection scans uninitialised stack. With these, none starts in the middle of a call. */
const QUIET_ENGINE = [
  '--single-threaded',
  '--no-incremental-marking',
  '--initial-old-space-size=512',
];

export function underValgrind(program: string, args: readonly string[] = []): Promise<Outcome> {
  return runToEnd('valgrind', [...MEMCHECK, ...QUICK_START, program, ...args]);
}

async function scriptArguments(script: string, input: unknown): Promise<string[]> {
  const object = await compile({ source: 'test/evidence/ct/probe.c', flags: NODE_API_FLAGS });
  return [
    script,
    await linkAddon({ inputs: [object] }),
    writeInput(JSON.stringify(input), '.json'),
  ];
}

/** The script gets `input` and the marks from probe.mjs. */
export async function nodeUnderValgrind(
  script: string,
  input: unknown,
  v8Flags: readonly string[] = [],
): Promise<Outcome> {
  const flags = [...QUIET_ENGINE, '--allow-natives-syntax', ...v8Flags];
  return underValgrind(process.execPath, [...flags, ...(await scriptArguments(script, input))]);
}

export async function nodeWithProbe(script: string, input: unknown): Promise<Outcome> {
  return runToEnd(process.execPath, await scriptArguments(script, input));
}

/** V8 flags that keep WebAssembly in one tier. Liftoff's code keeps its usual tier-up counters. */
export const TIER_FLAGS = {
  liftoff: ['--liftoff', `--wasm-tiering-budget=${2 ** 31 - 1}`],
  turbofan: ['--no-liftoff'],
} as const;
