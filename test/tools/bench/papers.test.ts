// The papers' benchmark: its cases compute what they claim, and its tables do their arithmetic.
import { describe, expect, it } from 'vitest';
import { caseName } from '../../../bench/case.ts';
import { paperCases } from '../../../bench/papers/node.ts';
import { timingTables } from '../../../bench/papers/tables.ts';
import type { Result } from '../../../bench/runner.ts';
import { isBuilt } from '../../support/curves.ts';

describe.skipIf(!['gls254', 'sect283k1', 'sect283r1'].every(isBuilt))('cases', async () => {
  const cases = await paperCases();

  it('have distinct names', () => {
    expect(new Set(cases.map(caseName)).size).toBe(cases.length);
  });

  it('each pass their own check of the result', async () => {
    for (const paperCase of cases) {
      await expect(
        Promise.resolve(paperCase.prepare()),
        caseName(paperCase),
      ).resolves.toHaveProperty('time');
    }
  });
});

it('sets each row of Table 3 against the ladder, as published and as measured', () => {
  const result = (operation: string, min: number, note?: string): Result => ({
    ...{ curve: 'gls254', operation, implementation: 'native-pclmul', kind: 'native', note },
    ...{ min, median: min, spread: 0, rounds: 5 },
  });
  const results = [result('ladder', 10), result('ladder-4-core', 25, 'is oversubscribed')];
  const tables = timingTables([{ name: 'native', results, cyclesPerMicrosecond: 3000 }], undefined);
  const rows = tables.find(({ title }) => title.startsWith('Table 3'))?.rows;
  expect(rows).toContainEqual(['GLS ladder', '70800', '1.00', '30000', '1.00']);
  expect(rows).toContainEqual(['GLS, 4 cores (oversubscribed)', '34800', '0.49', '75000', '2.50']);
  expect(rows).toContainEqual(['GLS, 2 cores', '52000', '0.73', '–', '–']);
  expect(tables.some(({ title }) => title.startsWith('Table 2'))).toBe(false);
});
