// The arm64 core under qemu. No taint checker runs there, so this compares the code that runs for
// different secrets. That covers branches, and not addresses.
import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { archNamed } from '../../../ts/tools/build/archs.ts';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import { FULL, jsonLines, MATRIX_CURVES, TIMEOUT } from '../../support/evidence.ts';
import { findRelease, findTool } from '../../support/tools.ts';
import { ARM64_COMPILER, type Build, buildDriver, labelled, writeBlocks } from './driver.ts';
import { PLANT_FLAGS, PLANTED_CURVE } from './plant.ts';
import { allRequests, secretRequests } from './requests.ts';
import { expectStackCovered } from './verdict.ts';

const gcc = findTool(ARM64_COMPILER);
const qemu = findTool('qemu-aarch64');
const release = findRelease('linux-arm64');

/** How many different sequences of basic blocks three sets of secrets give. */
async function countPaths(build: Build): Promise<number> {
  const program = await buildDriver(build);
  const paths = new Set<string>();
  for (const seed of [0, 1, 2]) {
    const input = writeBlocks(secretRequests(build.curve, { isBrief: true, seed }));
    const { stderr } = await runToEnd(qemu, ['-d', 'exec,nochain', program, 'taint', input]);
    // Each line has the emulator's own address, then [flags/guest address/...].
    const blocks = stderr.match(/\[\w+\/\w+/g);
    expect(blocks.length).toBeGreaterThan(10_000);
    paths.add(createHash('sha256').update(blocks.join()).digest('hex'));
  }
  return paths.size;
}

describe.skipIf(!gcc || !qemu).concurrent('on arm64', { timeout: TIMEOUT }, () => {
  const arch = archNamed('pmull');
  const levels = FULL ? ['-O2', '-O3', '-Os'] : ['-O2'];
  const settings = [
    ...(release ? [release] : []),
    ...levels.map((level) => ({ compiler: ARM64_COMPILER, flags: [level] })),
  ];
  const builds = settings.flatMap((setting) =>
    MATRIX_CURVES.map((curve) => labelled({ ...setting, curve, arch })),
  );

  it.for(builds)('$label takes one path whatever the secrets', async (build) => {
    expect(await countPaths(build)).toBe(1);
  });

  it('a planted branch is caught', async () => {
    const planted = { ...settings[0], arch, curve: PLANTED_CURVE, flags: PLANT_FLAGS };
    expect(await countPaths(planted)).toBe(3);
  });

  it.for(builds)('$label wipes its deepest stack byte', async (build) => {
    const requests = allRequests(build.curve, { isBrief: true });
    const args = [await buildDriver(build), 'stack', writeBlocks(requests)];
    expectStackCovered(requests, jsonLines(await runToEnd(qemu, args)));
  });
});
