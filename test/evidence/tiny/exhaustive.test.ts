// The core's real formulas and recodings on curves so small that every exceptional case occurs.
import { describe, expect, it } from 'vitest';
import { archNamed, runnableArchs } from '../../../ts/tools/build/archs.ts';
import { run, runToEnd } from '../../../ts/tools/system/programs.ts';
import { AVX512_STAND_IN } from '../../support/avx512.ts';
import { FULL, TIMEOUT } from '../../support/evidence.ts';
import { buildExhaustive } from './build.ts';
import { koblitzCurve, searchCurves } from './curves.ts';

const CURVES = [
  ...searchCurves('gls', 5, 1),
  koblitzCurve(7, 0n),
  koblitzCurve(7, 1n),
  koblitzCurve(9, 0n),
  ...searchCurves('ordinary', 9, 1),
  ...(FULL ? [...searchCurves('gls', 7, 1), koblitzCurve(11, 1n), koblitzCurve(13, 0n)] : []),
];

const RUNNABLE = await runnableArchs();
const [FASTEST] = RUNNABLE;

/** The widest lanes, unless the CPU has them anyway. The stand-in is slow, so its curves are small. */
const ON_STAND_IN =
  FASTEST.name !== 'avx512' && RUNNABLE.some(({ name }) => name === 'pclmul')
    ? [CURVES[0], CURVES[1], ...searchCurves('ordinary', 7, 1)]
    : [];

/** The doubling, the affine table and the comb that wasm uses on a GLS curve. */
const PORTABLE = archNamed('portable');
const PREPARED = {
  ...PORTABLE,
  name: 'prepared factors',
  flags: ['-DFE_PREPARES_FACTORS=1', '-D__wasm_simd128__'],
};

const CASES = [
  ...CURVES.map((curve) => ({ ...curve.spec, curve, arch: FASTEST })),
  ...CURVES.filter(({ spec }) => spec.family === 'gls').map((curve) => ({
    ...curve.spec,
    curve,
    arch: PREPARED,
  })),
  ...ON_STAND_IN.map((curve) => ({ ...curve.spec, curve, arch: AVX512_STAND_IN })),
];

describe('every scalar against every point', { timeout: TIMEOUT }, () => {
  it.for(CASES)('on $name with $arch.name', async ({ curve, family, arch }) => {
    const n = Number(curve.spec.n);
    const { stdout } = await runToEnd(await buildExhaustive(curve, arch));
    const lines = stdout
      .trim()
      .split('\n')
      .map((line) => line.split(' '));
    expect(Object.fromEntries(lines.map(([part, cases]) => [part, Number(cases)]))).toEqual({
      public_keys: 2 * 256 ** curve.scalarBytes,
      exchanges: (n - 1) ** 2,
      batches: n * (n + 1),
      batched_decoding: 16 * 256 ** curve.field.bytes,
      decoding: (family === 'gls' ? 2 : 3) * (n - 1),
      signing: n * n - 1,
      verifying: (n + 1) ** 2,
      double_multiplication: n * (n - 1),
      point_pairs: (n - 1) ** 2,
      scalar_pairs: (n + 1) ** 2,
      reduction: 1 + 256 + 256 ** 2,
    });
  });

  it('finds a recoding that is one digit short', async () => {
    const shorten = (text: string) =>
      text.replace(/(?<=#define GLS_DIGITS )\d+/g, (digits) => String(Number(digits) - 1));
    const { stderr } = await run(await buildExhaustive(CURVES[0], FASTEST, shorten));
    expect(stderr).toMatch(/^check_exchanges: not /);
  });
});
