// Neither qemu nor every CPU has AVX-512, so that backend of each x64 addon runs in Bochs.
import { join } from 'node:path';
import { beforeAll, describe, it } from 'vitest';
import { prebuildFolder } from '../../ts/tools/build/addon.ts';
import { archNamed } from '../../ts/tools/build/archs.ts';
import { selectCurves } from '../../ts/tools/build/plan.ts';
import { TARGETS } from '../../ts/tools/build/targets.ts';
import { scopeOf } from '../evidence/ct/driver.ts';
import { allRequests } from '../evidence/ct/requests.ts';
import { expectAgreement, expectVectors, expectWipesCover } from '../evidence/emulator/checks.ts';
import { casesFor } from '../support/cases.ts';
import { hasTool } from '../support/tools.ts';
import { openAddon } from './foreign/bare.ts';
import { PACKAGE } from './package.ts';

const canRun = hasTool('bochs') && hasTool('llvm-objdump-19');
const X64 = TARGETS.filter(({ cpu }) => cpu === 'x64');

describe.skipIf(!canRun).concurrent.each(X64)('native-avx512 of $name', ({ name, platform }) => {
  let guestFor: Awaited<ReturnType<typeof openAddon>>;
  beforeAll(async () => {
    guestFor = await openAddon(join(PACKAGE, prebuildFolder(name), 'binary-curves.node'), platform);
  });

  it.for(selectCurves())('runs every operation of %s', { timeout: 3600_000 }, async (curve) => {
    const guest = await guestFor(curve);
    const wasm = join(PACKAGE, `dist/wasm/${curve}.simd.wasm`);
    const scope = await scopeOf({ curve, arch: archNamed('avx512') });
    const requests = allRequests(curve, { ...scope, isBrief: true });
    await expectVectors(guest, wasm, casesFor([curve]).slice(0, 4));
    await expectAgreement(guest, wasm, requests);
    await expectWipesCover(guest, requests);
  });
});
