// Other CPUs, under qemu-user, which raises SIGILL on an instruction that its model lacks.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CACHE } from '../../ts/tools/build/paths.ts';
import { selectCurves } from '../../ts/tools/build/plan.ts';
import { buildIn, copyCheckout } from '../../ts/tools/checkout.ts';
import { checkVectors } from '../support/check-vectors.ts';
import { ARM64, canRun } from '../support/machines.ts';
import { hasTool } from '../support/tools.ts';
import { app, FULL, run, scratch } from './support.ts';

const ARM64_COMPILER = 'aarch64-linux-gnu-gcc';
const ALL = selectCurves('all');

describe.runIf(process.arch === 'x64' && hasTool('qemu-x86_64'))('x86-64', () => {
  async function emulate(cpu: string, ...flags: string[]) {
    const args = ['-cpu', cpu, process.execPath, ...flags, 'emulated.js'];
    return JSON.parse((await run('qemu-x86_64', args)).stdout);
  }

  const FALLBACKS = ['wasm-simd', 'native-portable'];
  // An engine that fails wasm/engine_check.h without AVX loses wasm-simd there.
  const script = "require('binary-curves').gls254.backends().includes('wasm-simd')";
  const keepsSimd = execFileSync(process.execPath, ['--no-enable-avx', '-p', script], { cwd: app });
  const WITHOUT_AVX = FALLBACKS.slice(JSON.parse(keepsSimd) ? 0 : 1);

  it.each([
    ['AVX2 and PCLMUL', 'Haswell', ['native-pclmul', ...FALLBACKS]],
    ['no PCLMUL', 'Haswell,-pclmulqdq', FALLBACKS],
    ['no AVX2', 'SandyBridge', FALLBACKS],
    ['an OS that does not save AVX state', 'Haswell,-xsave', WITHOUT_AVX],
    ['only SSE2, so no wasm SIMD', 'qemu64', ['native-portable']],
  ])('with %s, dispatch picks a backend that runs', async (_, cpu, backends) => {
    const { main } = await emulate(cpu);
    expect(main).toEqual({ backend: backends[0], backends, asked: ALL.length, wrong: [] });
  });

  it('with no SIMD and no addon, the error points to the portable entry, which runs', async () => {
    const { main, portable } = await emulate('qemu64', '--no-addons');
    expect(main).toMatch(/^BACKEND_UNAVAILABLE .*no WebAssembly SIMD.*'binary-curves\/portable'/);
    expect(portable).toMatchObject({ backend: 'wasm-scalar', asked: 1, wrong: [] });
  });
});

describe.runIf(hasTool(ARM64_COMPILER) && canRun(ARM64))('arm64', () => {
  it('the addon that gcc cross-compiles passes the vectors on native-pmull', async () => {
    const curves = selectCurves(FULL ? 'all' : 'gls254,k283,b163');
    const folder = copyCheckout(join(scratch, 'arm64'));
    const args = ['--curves', curves.join(), '--backends', 'native-pmull', '--steps', 'core'];
    const log = await buildIn(folder, args, { CC: ARM64_COMPILER, BINARY_CURVES_CACHE: CACHE });
    expect(log).not.toContain('warning');
    await checkVectors(folder, curves, ['native-pmull'], ARM64);
  });
});
