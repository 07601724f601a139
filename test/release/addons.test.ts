// Every addon runs in a real Node, on every backend that the CPU has.
import { beforeAll, describe, expect, it } from 'vitest';
import { selectCurves } from '../../ts/tools/build/plan.ts';
import { checkVectors } from '../support/check-vectors.ts';
import { canRun, HERE, MACHINES, runNode } from '../support/machines.ts';
import { backendsOn, installOn } from './package.ts';

const CURVES = selectCurves();

async function operations(machine, cwd: string, backends: string[]) {
  const args = ['test/release/fixtures/operations.js', CURVES.join(), ...backends];
  return JSON.parse((await runNode(machine, args, { cwd })).stdout);
}

const here = await installOn(HERE);
const onWasm = await operations(HERE, here, ['wasm-simd']);

it('the wasm modules pass the vectors, and the papers’ methods agree with them', async () => {
  await checkVectors(here, CURVES, ['wasm-simd', 'wasm-scalar']);
  expect(onWasm.inWorker['gls254 wrong methods']).toEqual([]);
  expect(onWasm.results['wasm-simd']['sect283k1 wrong methods'] ?? []).toEqual([]);
});

// All 15 curves take minutes under qemu.
const SLOW = { timeout: 1_800_000 };

describe.concurrent.each(MACHINES.filter(canRun))('$name', SLOW, (machine) => {
  let folder: string;
  let backends: string[];
  beforeAll(async () => {
    [folder, backends] = await Promise.all([installOn(machine), backendsOn(machine)]);
  });

  it('passes the vectors', () => checkVectors(folder, CURVES, backends, machine));

  it('chooses the fastest backend, and agrees with wasm on every other operation', async () => {
    expect(await operations(machine, folder, backends)).toEqual({
      chosen: backends[0],
      results: Object.fromEntries(backends.map((name) => [name, onWasm.results['wasm-simd']])),
      inWorker: onWasm.inWorker,
    });
  });
});
