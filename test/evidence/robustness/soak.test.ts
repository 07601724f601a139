import { describe, expect, it } from 'vitest';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import { isBuilt } from '../../support/curves.ts';
import { FULL, jsonLines, TIMEOUT } from '../../support/evidence.ts';

const CALLS = FULL ? 10_000_000 : 1_000_000;

// Over the 700,000 calls that CI compares, these are 1.5 and 12 bytes a call; malloc's least is 32.
const RETAINED_LIMIT = 2 ** 20;
const RESIDENT_LIMIT = 8 * 2 ** 20;

/** Bytes gained after the first three tenths, in which the engine compiles. */
async function growth(calls: number, ...options: string[]) {
  // A young generation of fixed size, which V8 would otherwise grow for a while.
  const flags = ['--expose-gc', '--min-semi-space-size=2', '--max-semi-space-size=2'];
  const script = ['test/evidence/robustness/soak.mjs', String(calls), ...options];
  const samples = jsonLines(await runToEnd(process.execPath, [...flags, ...script]));
  const [first, last] = [samples[2], samples[9]];
  expect(last.call).toBe(calls);
  if (FULL) console.log(first, last);
  return { retained: last.retained - first.retained, resident: last.rss - first.rss };
}

describe.skipIf(!isBuilt('gls254') || !isBuilt('sect283k1'))('memory', { timeout: TIMEOUT }, () => {
  it(`is flat over ${CALLS} mixed good and bad calls`, async () => {
    const { retained, resident } = await growth(CALLS);
    expect(retained).toBeLessThan(RETAINED_LIMIT);
    expect(resident).toBeLessThan(RESIDENT_LIMIT);
  });

  it('shows a planted leak of one small object a call', async () => {
    expect((await growth(60_000, 'leak')).retained).toBeGreaterThan(RETAINED_LIMIT);
  });
});
