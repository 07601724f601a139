// A taint check sees only the code that runs. These tests fail if its requests leave any out.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as abi from '../../../ts/src/generated/abi.ts';
import { archNamed, runnableArchs } from '../../../ts/tools/build/archs.ts';
import { AVX512_STAND_IN } from '../../support/avx512.ts';
import { findClang, TIMEOUT } from '../../support/evidence.ts';
import { ROOT } from '../../support/tools.ts';
import { entryPoints, measure } from './coverage.ts';
import { type Build, scopeOf } from './driver.ts';
import { PLANT_FLAGS } from './plant.ts';
import { operationCode, type Request } from './request.ts';
import { allRequests, secretRequests } from './requests.ts';

const compiler = findClang();
const RUNNABLE = await runnableArchs();
const constants = (prefix: string) =>
  Object.entries(abi).flatMap(([name, value]) => (name.startsWith(prefix) ? [value] : []));

describe('the shortest list of requests', () => {
  const requests = allRequests('gls254', { isBrief: true });

  it('has every operation of the I/O block', () => {
    const asked = requests.map(({ operation }) => operationCode(operation));
    expect(new Set(asked)).toEqual(new Set(constants('OP_')));
  });

  it.for(entryPoints())('has $name with each value of its flag', ({ name, parameters }) => {
    const flags = parameters.match(/\b(bool|Bc\w+) \w/g) ?? [];
    expect(flags.length, 'a request has one flag').toBeLessThan(2);
    const values = /BcScalarOperation/.test(parameters)
      ? constants('SCALAR_')
      : flags.length
        ? [0, 1]
        : [0];
    const asked = requests.filter(({ operation }) => operation === name);
    expect(new Set(asked.map(({ argument }) => argument))).toEqual(new Set(values));
  });
});

/** Each family on each backend, and the other shapes of field and curve. */
const BUILDS = [
  ...['vpclmul', 'pclmul', 'simd128'].flatMap((arch) =>
    ['gls254', 'sect283k1', 'sect163r2'].map((curve) => [curve, arch]),
  ),
  ...['portable', 'scalar'].flatMap((arch) =>
    ['gls254', 'sect163k1'].map((curve) => [curve, arch]),
  ),
  ['gls254', 'avx512'],
  ['sect233k1', 'avx512'],
  ['sect233k1', 'simd128'],
].map(([curve, name]): Build => {
  return { curve, arch: name === 'avx512' ? AVX512_STAND_IN : archNamed(name), compiler };
});

/** Lines that the call graph reaches and no secret can, as 'file:number text'. */
const EXCUSED = [
  // vec_straddle is for a Vec that holds two words of an element, which one in lanes never does.
  /avx512\/vec512\.h:.*_mm512_alignr_epi8/,
  // No curve's table has entries shorter than a Vec.
  /gf2m\/lookup\.h:.*bytes < sizeof\(Vec\) \? bytes/,
];

/** The lines that have a place which a secret can reach in some build, and which ran in none. */
async function findMissed(builds: Build[], keep = (_: Request) => true) {
  const measured = await Promise.all(
    builds.map(async (build) =>
      measure(build, secretRequests(build.curve, await scopeOf(build)).filter(keep)),
    ),
  );
  const places = new Set(measured.flatMap((each) => [...each.keys()]));
  const linesOf = (list: string[]) => [...new Set(list.map((place) => place.replace(/:\w+$/, '')))];
  const missed = [...places].filter((place) => !measured.some((each) => each.get(place)));
  return { reachable: linesOf([...places]), missed: linesOf(missed).sort() };
}

const hasVpclmul = RUNNABLE.some(({ name }) => name === 'vpclmul');
if (!hasVpclmul) {
  // As for a missing tool. Without that backend, its lines and those of the lanes would go unchecked.
  if (process.env.CI === 'true')
    throw new Error('CI needs a CPU with VPCLMULQDQ to measure coverage');
  console.warn('This CPU lacks VPCLMULQDQ: skipping the coverage of the taint checks');
}

describe
  .skipIf(!compiler || !hasVpclmul)
  .concurrent('the lines that a secret can reach', { timeout: TIMEOUT }, () => {
    it('all run', async () => {
      const { reachable, missed } = await findMissed(BUILDS);
      console.log(`${reachable.length} lines can be reached by a secret`);
      expect(reachable.length).toBeGreaterThan(1000);
      const quoted = missed.map((line) => {
        const [file, number] = line.split(':');
        return `${line} ${readFileSync(join(ROOT, file), 'utf8').split('\n')[+number - 1].trim()}`;
      });
      expect(quoted.filter((line) => !EXCUSED.some((excuse) => excuse.test(line)))).toEqual([]);
    });

    it('include a planted branch that requests with the cofactor alone would miss', async () => {
      const builds = [{ curve: 'gls254', arch: archNamed('pclmul'), compiler, flags: PLANT_FLAGS }];
      const withCofactor = ({ operation, argument }: Request) =>
        !operation.startsWith('shared_secret') || argument === 1;
      const [all, some] = await Promise.all([findMissed(builds), findMissed(builds, withCofactor)]);
      const lost = some.missed.filter((line) => !all.missed.includes(line));
      expect(lost.filter((line) => line.includes('plant.h'))).toHaveLength(2);
    });
  });
