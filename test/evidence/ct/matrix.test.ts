// The core as a release builds it, and as other compilers and levels do, since users may compile the
// addon themselves.
import { describe, it } from 'vitest';
import { archNamed, runnableArchs } from '../../../ts/tools/build/archs.ts';
import { HOST_COMPILER } from '../../../ts/tools/build/compile.ts';
import { selectCurves } from '../../../ts/tools/build/plan.ts';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import { AVX512_STAND_IN } from '../../support/avx512.ts';
import { FULL, findClang, jsonLines, MATRIX_CURVES, TIMEOUT } from '../../support/evidence.ts';
import { findRelease, findTool, hasTool } from '../../support/tools.ts';
import { type Build, buildDriver, labelled, scopeOf, writeBlocks } from './driver.ts';
import { PLANT_FLAGS, PLANTED_CURVE } from './plant.ts';
import { allRequests, secretRequests } from './requests.ts';
import { underValgrind } from './valgrind.ts';
import { expectCaught, expectClean, expectStackCovered } from './verdict.ts';

const [gcc, clang, release] = [findTool('gcc'), findClang(), findRelease('linux-x64')];
const RUNNABLE = await runnableArchs();
// valgrind cannot run AVX-512: the stand-in takes its place, and ../emulator has the real code.
const ARCHS = RUNNABLE.filter(({ name }) => name !== 'avx512');
const LEVELS = ['-O2', '-O3', '-Os'];
const VPCLMUL = archNamed('vpclmul');
const canRun = (arch: string) => ARCHS.some(({ name }) => name === arch);

const SETTINGS = [gcc, clang].flatMap((compiler) =>
  compiler ? LEVELS.map((level) => ({ compiler, flags: [level] })) : [],
);

// The sample gives each setting every family and every architecture, in a rotation.
const MATRIX = SETTINGS.flatMap((setting, i) =>
  MATRIX_CURVES.flatMap((curve, j) =>
    ARCHS.filter((_, k) => FULL || k === (i + j) % ARCHS.length).map((arch) =>
      labelled({ ...setting, curve, arch, forValgrind: true }),
    ),
  ),
);

const RELEASED = (release ? MATRIX_CURVES : []).flatMap((curve) =>
  ARCHS.map((arch) => labelled({ ...release, curve, arch, forValgrind: arch === VPCLMUL })),
);

/** `launch` runs a program under the checker. */
async function check(build: Build, launch: typeof runToEnd): Promise<void> {
  const isPlanted = build.flags === PLANT_FLAGS;
  const scope = await scopeOf(build);
  const requests = secretRequests(build.curve, { ...scope, isBrief: scope.isBrief || isPlanted });
  const outcome = await launch(await buildDriver(build), ['taint', writeBlocks(requests)]);
  (isPlanted ? expectCaught : expectClean)(
    requests,
    jsonLines(outcome),
    outcome.stderr.slice(0, 3000),
  );
}

const PLANTED = { curve: PLANTED_CURVE, flags: PLANT_FLAGS };

describe.skipIf(!hasTool('valgrind')).concurrent('under valgrind', { timeout: TIMEOUT }, () => {
  const shipped = { arch: VPCLMUL, compiler: HOST_COMPILER, forValgrind: true };
  // Once rewritten, it needs only PCLMULQDQ.
  const rewritten = canRun('pclmul') ? selectCurves() : [];
  const builds = [
    ...MATRIX,
    ...RELEASED,
    ...rewritten.map((curve) => labelled({ ...shipped, curve })),
  ];

  it.for(builds)('$label has no secret branch or address', (build) => check(build, underValgrind));

  it.skipIf(!canRun('pclmul'))('planted branches and an address are caught on vpclmul', () =>
    check({ ...shipped, ...release, ...PLANTED }, underValgrind),
  );

  describe.skipIf(!clang || !canRun('pclmul'))('avx512 over its stand-in', () => {
    const standIn = { arch: AVX512_STAND_IN, compiler: clang, forValgrind: true };

    it.for(MATRIX_CURVES)('%s has no secret branch or address', (curve) =>
      check({ ...standIn, curve }, underValgrind),
    );

    it('planted branches and an address are caught', () =>
      check({ ...standIn, ...PLANTED }, underValgrind));
  });
});

describe
  .skipIf(!clang || !canRun('vpclmul'))
  .concurrent('under MemorySanitizer', { timeout: TIMEOUT }, () => {
    const sanitized = {
      arch: VPCLMUL,
      compiler: clang,
      programFlags: [
        '-fsanitize=memory',
        '-fsanitize-recover=memory',
        // By default it also reports a secret that is merely passed or returned.
        '-fno-sanitize-memory-param-retval',
        '-DBC_MEMORY_SANITIZER',
        '-DBC_VOLATILE_BARRIER',
      ],
    };

    it.for(MATRIX_CURVES)('%s vpclmul has no secret branch or address', (curve) =>
      check({ ...sanitized, curve }, runToEnd),
    );

    it('planted branches and an address are caught', () =>
      check({ ...sanitized, ...PLANTED }, runToEnd));
  });

describe.concurrent('the wipe reaches the deepest stack byte', { timeout: TIMEOUT }, () => {
  // The build's own objects, so these compile nothing.
  const shipped = selectCurves().flatMap((curve) =>
    RUNNABLE.map((arch) => labelled({ curve, arch, compiler: HOST_COMPILER })),
  );
  it.for([...shipped, ...RELEASED, ...MATRIX])('$label', async (build) => {
    const requests = allRequests(build.curve, await scopeOf(build));
    const outcome = await runToEnd(await buildDriver(build), ['stack', writeBlocks(requests)]);
    expectStackCovered(requests, jsonLines(outcome));
  });
});
