// The other ways to build. Each takes one curve of each family, or with PLATFORMS=full all of them.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CACHE } from '../../ts/tools/build/paths.ts';
import { selectCurves } from '../../ts/tools/build/plan.ts';
import { buildIn, copyCheckout } from '../../ts/tools/checkout.ts';
import { checkVectors } from '../support/check-vectors.ts';
import { hasTool } from '../support/tools.ts';
import { run, scratch } from './support.ts';

const FULL = process.env.PLATFORMS === 'full';
const WASM = ['wasm-simd', 'wasm-scalar'];

it.runIf(hasTool('emcc'))('WASM_CC=emcc builds modules that pass the vectors', async () => {
  const curves = selectCurves(FULL ? 'all' : 'gls254,k283,b163');
  const folder = copyCheckout(join(scratch, 'emscripten'));
  const args = ['--curves', curves.join(), '--backends', 'wasm', '--steps', FULL ? 'all' : 'core'];
  const log = await buildIn(folder, args, { WASM_CC: 'emcc', BINARY_CURVES_CACHE: CACHE });
  expect(log).toContain('with emcc');
  await checkVectors(folder, curves, WASM);

  if (process.arch !== 'x64') return;
  // wasm/engine_check.h depends on the order of instructions, which another compiler may change.
  const probe = [
    '--no-addons',
    '--no-enable-avx',
    '-p',
    "require('binary-curves').k283.backends()",
  ];
  const [ours, usual] = [
    await run(process.execPath, probe, { cwd: folder }),
    await run(process.execPath, probe),
  ];
  expect(ours.stdout).toBe(usual.stdout);
});

const SMALL = ['--curves', 'gls254', '--steps', 'core'];

it.each([
  ['no C compiler', 'no-such-compiler', 'it does not run'],
  ['no C library headers', 'cc -nostdinc', 'error'],
  ...(hasTool('clang-19')
    ? [['a big-endian CPU', 'clang-19 --target=s390x-linux-gnu', 'big-endian']]
    : []),
])('with %s the build gives a wasm-only package, and says why', async (name, CC, cause) => {
  const folder = copyCheckout(join(scratch, name));
  const log = await buildIn(folder, SMALL, { CC, BINARY_CURVES_CACHE: CACHE });
  expect(log).toMatch(new RegExp(`building for wasm only.\\n.*${cause}`));
  expect(existsSync(join(folder, 'prebuilds'))).toBe(false);
  await checkVectors(folder, ['gls254'], WASM);
});

it.runIf(process.arch === 'x64')(
  'a backend that the compiler cannot build is left out',
  async () => {
    const folder = copyCheckout(join(scratch, 'old compiler'));
    const CC = join(folder, 'old cc');
    const refusal = 'echo "error: unrecognized option -mvpclmulqdq" >&2; exit 1';
    const script = `#!/bin/sh\ncase "$*" in *-mvpclmulqdq*) ${refusal}; esac\nexec cc "$@"\n`;
    writeFileSync(CC, script, { mode: 0o755 });
    const args = [...SMALL, '--backends', 'vpclmul,portable,wasm-simd'];
    const log = await buildIn(folder, args, { CC, BINARY_CURVES_CACHE: CACHE });
    expect(log).toMatch(/Leaving out native-vpclmul, .*\n.*unrecognized option/);
    expect(log).toContain('Built native-portable, wasm-simd in');
    await checkVectors(folder, ['gls254'], ['native-portable']);
  },
);
