// The object code that a release ships as native-avx512, on an emulated CPU, so that it is run and
// checked whatever CPU the tests have.
import { describe, expect, it } from 'vitest';
import { archNamed } from '../../../ts/tools/build/archs.ts';
import { buildWasm } from '../../../ts/tools/build/wasm.ts';
import { casesFor } from '../../support/cases.ts';
import { FULL, MATRIX_CURVES, TIMEOUT } from '../../support/evidence.ts';
import { findRelease, hasTool } from '../../support/tools.ts';
import { type Build, compileObjects, scopeOf } from '../ct/driver.ts';
import { PLANT_FLAGS, reachesPlantedLeak } from '../ct/plant.ts';
import { toBlock } from '../ct/request.ts';
import { allRequests, secretRequests } from '../ct/requests.ts';
import { expectAgreement, expectVectors, expectWipesCover } from './checks.ts';
import { emulate, linkGuest } from './emulator.ts';

const release = findRelease('linux-x64');
const canRun = release && hasTool('bochs') && hasTool('objdump');
// Stepping is slow.
const STEPPED_CURVES = FULL ? MATRIX_CURVES : ['gls254', 'sect283k1'];

const buildOf = (curve: string): Build => ({ ...release, curve, arch: archNamed('avx512') });
const wasmOf = (curve: string) => buildWasm({ curve, arch: archNamed('simd128') });

async function buildGuest(build: Build) {
  return linkGuest(await compileObjects(build), `bc_${build.curve}_avx512`);
}

/** The labels of the requests whose branches or addresses differ between sets of secrets. */
async function findLeaks(build: Build, seeds: number[]) {
  const scope = { ...(await scopeOf(build)), isBrief: true };
  const lists = seeds.map((seed) => secretRequests(build.curve, { ...scope, seed }));
  const ran = await emulate(await buildGuest(build), 'step', lists.flat().map(toBlock));
  const [requests] = lists;
  expect(Math.max(...ran.map(({ steps }) => steps))).toBeGreaterThan(10_000);
  const varies = (i: number) =>
    seeds.some((_, j) => ran[i + j * requests.length].trace !== ran[i].trace);
  return { requests, leaking: requests.filter((_, i) => varies(i)).map(({ label }) => label) };
}

describe.skipIf(!canRun).concurrent('native-avx512 in Bochs', { timeout: TIMEOUT }, () => {
  it.for(MATRIX_CURVES)('%s passes the vectors, singly and in batches', async (curve) =>
    expectVectors(await buildGuest(buildOf(curve)), await wasmOf(curve), casesFor([curve])),
  );

  it.for(MATRIX_CURVES)('%s answers every request, and is wiped', async (curve) => {
    const [guest, scope] = await Promise.all([buildGuest(buildOf(curve)), scopeOf(buildOf(curve))]);
    await expectAgreement(guest, await wasmOf(curve), allRequests(curve, scope));
    await expectWipesCover(guest, allRequests(curve, { ...scope, isBrief: true }));
  });

  it.for(STEPPED_CURVES)('%s has one trace whatever the secrets', async (curve) => {
    expect((await findLeaks(buildOf(curve), [0, 1, 2])).leaking).toEqual([]);
  });

  it('planted branches and an address change the trace', async () => {
    const build = { ...buildOf('gls254'), flags: PLANT_FLAGS };
    const { requests, leaking } = await findLeaks(build, [0, 1, 2]);
    expect(leaking).toEqual(requests.filter(reachesPlantedLeak).map(({ label }) => label));
  });

  it.for([8, 64])('a secret mask on the last %i-bit lane changes the trace', async (bits) => {
    const flags = [`-DLANE_BITS=${bits}`, '-include', 'test/evidence/emulator/secret-mask.h'];
    const { leaking } = await findLeaks({ ...buildOf('gls254'), flags }, [0, 1, 2]);
    expect(leaking.map((label) => label.split(' ')[0])).toEqual(['derive_nonce', 'hash', 'hash']);
  });
});
