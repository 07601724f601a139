// The taint check on binary-curves/algorithms. Its variable-time methods are the control: memcheck
// has to report each of them, and nothing else.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { type AlgorithmCurve, CATALOGUE } from '../../../ts/src/algorithms/catalogue.ts';
import { prebuildFolder } from '../../../ts/tools/build/addon.ts';
import {
  algorithmFlags,
  compileAlgorithms,
  hasAlgorithms,
} from '../../../ts/tools/build/algorithms.ts';
import { type Arch, archNamed, C_FLAGS } from '../../../ts/tools/build/archs.ts';
import { compile, HOST_COMPILER, link } from '../../../ts/tools/build/compile.ts';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import {
  edgeMultiplesOfGenerator,
  exceptionalMultiplesOfGenerator,
  VECTORS,
} from '../../api/algorithms/cases.ts';
import { BACKENDS, isBuilt } from '../../support/curves.ts';
import { FULL, jsonLines, TIMEOUT } from '../../support/evidence.ts';
import { hasTool, ROOT } from '../../support/tools.ts';
import { compileForValgrind } from './rewrite.ts';
import { nodeUnderValgrind, nodeWithProbe, TIER_FLAGS, underValgrind } from './valgrind.ts';

type Line = Record<string, unknown> & { reports: number };

const SCRIPT = 'test/evidence/ct/algorithms.mjs';
const ADDON = join(ROOT, prebuildFolder(), 'algorithms.node');
const NAMES = (Object.keys(CATALOGUE) as AlgorithmCurve[]).filter(isBuilt);
const NATIVE = BACKENDS.filter(hasAlgorithms).filter((backend) => backend.startsWith('native'));
const WASM = BACKENDS.filter((backend) => backend.startsWith('wasm'));

function targetsOn(backends: readonly string[]) {
  return NAMES.flatMap((name) => {
    const { params, ecdh } = VECTORS[name];
    const scalarBytes = ecdh[0].d.length / 2;
    return backends.map((backend) => ({ name, backend, generator: params.g, scalarBytes }));
  });
}

function runsOn(backends: readonly string[]) {
  return targetsOn(backends).flatMap(({ name, backend }) =>
    CATALOGUE[name]
      .filter(({ threads }) => threads === 1 || NATIVE.includes(backend))
      .map(({ name: method, constantTime }) => ({ name, backend, method, constantTime })),
  );
}

/** With a `compiler`, the program is for another CPU, and static. */
async function buildDriver(name: string, arch: Arch, unit: Promise<string>, compiler?: string) {
  const symbol = `-DBC_UNIT=bc_algorithms_${name}_${arch.name}`;
  const flags = [...C_FLAGS, '-Inative/core', '-Inative', symbol];
  const driver = compile({ compiler, source: 'test/evidence/ct/algorithms-driver.c', flags });
  const inputs = await Promise.all([driver, unit]);
  return link({ compiler, inputs, flags: [compiler ? '-static' : '-Wl,-z,now'] });
}

function driverArguments(mode: string, name: AlgorithmCurve, scalars?: string[]): string[] {
  const { params, ecdh } = VECTORS[name];
  return [mode, params.g, ...(scalars ?? [ecdh[0].d])];
}

describe.skipIf(!hasTool('valgrind')).concurrent('under valgrind', { timeout: TIMEOUT }, () => {
  // valgrind hides VPCLMULQDQ and AVX-512 from the addon's CPU check.
  const loadable = BACKENDS.filter((backend) => !/vpclmul|avx512/.test(backend));

  it.for(FULL ? (['turbofan', 'liftoff'] as const) : (['turbofan'] as const))(
    'the addon, its threads and the modules in %s leak only where flagged',
    async (tier) => {
      const input = { targets: targetsOn(loadable) };
      const outcome = await nodeUnderValgrind(SCRIPT, input, TIER_FLAGS[tier]);
      const found = jsonLines<Line>(outcome).map(({ reports, tainted, ...line }) => ({
        ...line,
        constantTime: reports === 0,
        // A variable-time method turns the scalar into branches, where the taint ends.
        traced: tainted || reports > 0,
      }));
      const expected = runsOn(loadable).map((run) => ({
        ...run,
        traced: true,
        ran: WASM.includes(run.backend) ? tier : ADDON,
      }));
      expect(found, outcome.stderr.slice(0, 3000)).toEqual(expected);
    },
  );

  it.for(BACKENDS.includes('native-vpclmul') ? NAMES : [])(
    '%s on vpclmul leaks only where flagged',
    async (name) => {
      const arch = archNamed('vpclmul');
      const source = 'native/algorithms/unit.c';
      const unit = compileForValgrind({
        compiler: HOST_COMPILER,
        source,
        flags: algorithmFlags(name, arch),
      });
      const driver = await buildDriver(name, arch, unit);
      const outcome = await underValgrind(driver, driverArguments('taint', name));
      const found = jsonLines<Line>(outcome).map(({ reports, tainted }) =>
        reports > 0 ? 'caught' : tainted && 'clean',
      );
      expect(found, outcome.stderr.slice(0, 3000)).toEqual(
        CATALOGUE[name].map(({ constantTime }) => (constantTime ? 'clean' : 'caught')),
      );
    },
  );
});

describe('no scalar is left behind', { timeout: TIMEOUT }, () => {
  it.for(targetsOn(NATIVE))('$name on $backend: the wipe covers the stack', async (target) => {
    const arch = archNamed(target.backend);
    const driver = await buildDriver(target.name, arch, compileAlgorithms(target.name, arch));
    const lines = jsonLines<{ depth: number; wiped: number }>(
      await runToEnd(driver, driverArguments('stack', target.name)),
    );
    expect(lines).toHaveLength(CATALOGUE[target.name].length);
    for (const { depth, wiped } of lines) {
      expect(depth).toBeGreaterThan(0);
      expect(depth).toBeLessThan(wiped);
    }
  });

  it('wasm memory is the same after two scalars', async () => {
    const outcome = await nodeWithProbe(SCRIPT, { targets: targetsOn(WASM), residue: true });
    expect(jsonLines(outcome)).toEqual(
      runsOn(WASM).map(({ name, backend, method }) => ({ name, backend, method, unchanged: true })),
    );
  });
});

const CROSS_COMPILER = 'aarch64-linux-gnu-gcc';
const canEmulate = process.arch === 'x64' && hasTool(CROSS_COMPILER) && hasTool('qemu-aarch64');

describe.skipIf(!canEmulate).concurrent('on native-pmull, under qemu', { timeout: TIMEOUT }, () => {
  it.for(NAMES)('every method of %s gives the full point', async (name) => {
    const arch = archNamed('pmull');
    const unit = compileAlgorithms(name, arch, { compiler: CROSS_COMPILER });
    const driver = await buildDriver(name, arch, unit, CROSS_COMPILER);
    const edges = FULL ? edgeMultiplesOfGenerator(name) : [];
    const products = [...exceptionalMultiplesOfGenerator(name), ...edges];
    const args = driverArguments(
      'products',
      name,
      products.map(({ scalar }) => scalar),
    );
    expect(jsonLines(await runToEnd('qemu-aarch64', [driver, ...args]))).toEqual(
      CATALOGUE[name].flatMap(() => products.map(({ expected }) => expected)),
    );
  });
});
