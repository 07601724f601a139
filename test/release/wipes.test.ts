// The wipes clear all that each calling convention lets a function change, and nothing else.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { linkAddon, NODE_API_FLAGS, nativeFlags } from '../../ts/tools/build/addon.ts';
import { compile } from '../../ts/tools/build/compile.ts';
import { selectCurves } from '../../ts/tools/build/plan.ts';
import { releaseOptions } from '../../ts/tools/release/toolchain.ts';
import { canRun, ONE_FOR_EACH_ADDON, runNode } from '../support/machines.ts';
import { loadableOn } from './foreign/relink.ts';
import { backendsOn, installOn } from './package.ts';

const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** For each of 32 registers, `bytes` if it is one of `numbers` and otherwise 0. */
const set = (numbers: number[], bytes: number) =>
  range(0, 31).map((number) => (numbers.includes(number) ? bytes : 0));

// What probe.c fills, which leaves out rbx, rsp and rbp (3 to 5), and x19.
const FILLED = {
  x64: { words: set([0, 1, 2, ...range(6, 15)], 8), vectors: set(range(0, 15), 32) },
  arm64: { words: set([...range(0, 18), ...range(20, 28)], 8), vectors: set(range(0, 31), 16) },
};

// What a function must keep. In both, 6 and 7 are rsi and rdi.
const SYSTEM_V = { words: set(range(12, 15), 8), vectors: set([], 0) };
const WINDOWS_X64 = { words: set([6, 7, ...range(12, 15)], 8), vectors: set(range(6, 15), 16) };
const AAPCS = { words: set(range(20, 28), 8), vectors: set(range(8, 15), 8) };
const AAPCS_AND_X18 = { ...AAPCS, words: set([18, ...range(20, 28)], 8) };

const KEPT = {
  'linux-x64': SYSTEM_V,
  'darwin-x64': SYSTEM_V,
  'win32-x64': WINDOWS_X64,
  'linux-arm64': AAPCS,
  'darwin-arm64': AAPCS_AND_X18,
  'win32-arm64': AAPCS_AND_X18,
};

describe.concurrent.each(ONE_FOR_EACH_ADDON.filter(canRun))('$name', (machine) => {
  const options = releaseOptions(machine.addon);
  let folder: string;
  let report: Record<string, unknown>;

  async function observe(backends: string[], env = {}) {
    const args = [
      'test/release/fixtures/wipes.js',
      'probe.node',
      selectCurves().join(),
      ...backends,
    ];
    return JSON.parse((await runNode(machine, args, { cwd: folder, env })).stdout);
  }

  beforeAll(async () => {
    const flags = [...NODE_API_FLAGS, ...nativeFlags(options)];
    const object = await compile({ ...options, source: 'test/release/probe.c', flags });
    const probe = await loadableOn(machine, await linkAddon({ ...options, inputs: [object] }));
    folder = await installOn(machine);
    copyFileSync(probe, join(folder, 'probe.node'));
    report = await observe(await backendsOn(machine));
  }, 1_800_000);

  it("the wipe leaves only the caller's registers", () => {
    expect(report.filled).toEqual(FILLED[options.target.cpu]);
    expect(report.wiped).toEqual(KEPT[machine.addon]);
  });

  it('no byte that depends on a secret stays on the stack, and a planted leak is seen', () => {
    expect(report.leaks).toEqual([]);
    expect(report.planted).toBeGreaterThanOrEqual(31);
  });

  if (machine.addon !== 'darwin-x64') return;
  it.each([
    ['1', '22.6.0', true],
    ['1', '21.2.0', false],
    ['0', '22.6.0', false],
  ])('AVX-512 follows sysctl: offered %s, kernel %s', async (offered, kernel, expected) => {
    const env = { 'hw.optional.avx512f': offered, 'kern.osrelease': kernel };
    expect((await observe([], env)).savesAvx512).toBe(expected);
  });
});
