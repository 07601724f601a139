// libFuzzer with AddressSanitizer and UndefinedBehaviorSanitizer, comparing the native backends.
// FUZZ_SECONDS=600 runs each curve for that long from a new seed, and keeps its corpus.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { type Arch, C_FLAGS, coreFlags, runnableArchs } from '../../../ts/tools/build/archs.ts';
import { compile, link } from '../../../ts/tools/build/compile.ts';
import { CURVES } from '../../../ts/tools/curves.ts';
import { CurveModel } from '../../../ts/tools/model/curve.ts';
import { run } from '../../../ts/tools/system/programs.ts';
import { fromHex, seededBytes } from '../../support/bytes.ts';
import { findClang, MATRIX_CURVES, TIMEOUT } from '../../support/evidence.ts';
import { ROOT } from '../../support/tools.ts';

const compiler = findClang();
const ARCHS = await runnableArchs();
const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const RUNS = 5000;
const SANITIZERS = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'];

function compileCase(curve: string, arch: Arch, symbol: string, extra: string[] = []) {
  const flags = [
    ...coreFlags(curve, arch),
    ...SANITIZERS,
    '-O1',
    '-Wno-pass-failed',
    // The portable copy takes the 32-bit limbs of wasm, and alone steers the fuzzer: the others
    // have the same branches.
    ...(arch.name === 'portable'
      ? ['-DBC_32_BIT_LIMBS', '-fsanitize=fuzzer-no-link', '-fno-sanitize-coverage=trace-cmp']
      : []),
    `-DBC_UNIT=unit_${symbol}`,
    `-DFUZZ_CASE=${symbol}`,
    ...extra,
  ];
  // cases.c includes the rest of the unit.
  const sources = ['test/evidence/fuzz/cases.c', 'native/core/lanes.c'];
  return Promise.all(sources.map((source) => compile({ compiler, source, flags })));
}

async function buildFuzzer(curve: string, planted: boolean): Promise<string> {
  const cases = new Map(ARCHS.map((arch) => [arch.name, compileCase(curve, arch, arch.name)]));
  if (planted) cases.set('planted', compileCase(curve, ARCHS.at(-1), 'planted', ['-DFUZZ_PLANT']));
  const list = [...cases.keys()].map((symbol) => `CASE(${symbol})`).join('');
  const main = compile({
    compiler,
    source: 'test/evidence/fuzz/main.c',
    flags: [...C_FLAGS, `-DFUZZ_CASES=${list}`],
  });
  const inputs = (await Promise.all([main, ...cases.values()])).flat();
  return link({ compiler, inputs, flags: ['-fsanitize=fuzzer', ...SANITIZERS] });
}

/** A start for each case of cases.c, with valid points, which mutation would not find. */
function seedInputs(name: string): Uint8Array[] {
  const model = new CurveModel(CURVES.find((spec) => spec.name === name));
  const random = seededBytes(name);
  const point = (compressed: boolean) => fromHex(model.encode(model.generator, compressed));
  const fills = [random(216), new Uint8Array(216).fill(0xff), new Uint8Array(216).fill(0x80, 0, 1)];
  return [
    ...[0, 1, ...Buffer.from('MRH')].flatMap((selector) =>
      fills.map((fill) => [selector, ...fill]),
    ),
    ...[0, 5, 6].map((choice) => [...Buffer.from('G'), choice, ...random(215)]),
    ...[10, 147].map((choice) => [...Buffer.from('B'), choice, ...random(215)]),
    [2, 0, ...point(true)],
    [2, 1, ...point(false)],
  ].map((bytes) => Uint8Array.from(bytes));
}

async function fuzz(curve: string, planted = false) {
  const folder = join(ROOT, 'build/fuzz', planted ? 'planted' : curve);
  const corpus = join(folder, SECONDS ? 'corpus' : 'seeded');
  if (!SECONDS) rmSync(corpus, { recursive: true, force: true });
  mkdirSync(corpus, { recursive: true });
  seedInputs(curve).forEach((bytes, i) => void writeFileSync(join(corpus, `seed-${i}`), bytes));
  const limit = SECONDS ? [`-max_total_time=${SECONDS}`] : ['-seed=1', `-runs=${RUNS}`];
  const options = ['-max_len=220', `-artifact_prefix=${folder}/`, ...limit];
  return run(await buildFuzzer(curve, planted), [...options, corpus]);
}

describe.skipIf(!compiler).concurrent('fuzzing', { timeout: TIMEOUT + 20_000 * SECONDS }, () => {
  it.for(MATRIX_CURVES)('finds no fault on %s', async (curve) => {
    const { status, stderr } = await fuzz(curve);
    expect(status, stderr.slice(-4000)).toBe(0);
    const [summary, runs] = /Done (\d+) runs.*/.exec(stderr);
    expect(Number(runs)).toBeGreaterThanOrEqual(SECONDS ? 1 : RUNS);
    if (SECONDS) console.log(`${curve}: ${summary}`);
  });

  it('finds a planted disagreement', async () => {
    expect((await fuzz(MATRIX_CURVES[0] ?? 'gls254', true)).stderr).toContain(
      'and planted disagree',
    );
  });
});
