// The timing test's verdicts, on a made-up clock, so that no test depends on a real one.
import { gls254 } from 'binary-curves';
import { afterEach, expect, it, vi } from 'vitest';
import { leakagePassed } from '../../../bench/leakage/index.ts';
import { sample } from '../../../bench/leakage/sample.ts';
import { compare } from '../../../bench/leakage/welch.ts';
import { run } from '../../../ts/tools/system/programs.ts';

afterEach(() => vi.restoreAllMocks());

/** A row for an operation that takes `extra` longer on any key but the fixed one. */
function rowWith(extra, isControl) {
  let [now, calls] = [0, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const operation = (key) => () => (now += 1 + (calls++ % 5) / 8 + (key[1] === 0 ? 0 : extra));
  const { fixed, random } = sample(gls254, operation, 3);
  return { isControl, ...compare(fixed, random) };
}

it('passes only if it flags the control and nothing else', () => {
  const [level, control] = [rowWith(0, false), rowWith(0.25, true)];
  expect(leakagePassed([level, control])).toBe(true);
  expect(leakagePassed([rowWith(0.25, false), control])).toBe(false);
  expect(leakagePassed([level, rowWith(0, true)])).toBe(false);
});

it('ends the command with 1 when it fails, here on a clock that sees no control', async () => {
  const blindClock = 'data:text/javascript,let now = 0; performance.now = () => now++';
  const { status, stdout } = await run(process.execPath, [
    ...['--import', 'tsx', '--import', blindClock, 'bench/cli.ts'],
    ...['--leakage', '--curve', 'gls254', '--seconds', '0.001'],
  ]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/control +MISSED/);
  for (const row of ['sign', 'read-hex', 'read-base64', 'write-pem']) expect(stdout).toContain(row);
});
