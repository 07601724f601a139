import { describe, expect, it } from 'vitest';
import { caseName } from '../../../bench/case.ts';
import {
  backendsGrid,
  curvesGrid,
  excerpt,
  fillRegions,
  headlineGrid,
  jobsGrid,
} from '../../../bench/docs/figures.ts';
import { generationOf } from '../../../bench/node/cpu.ts';
import { comparisonTable } from '../../../bench/report/comparison.ts';
import { chosenCases, ratiosOf } from '../../../bench/report/ratios.ts';
import { parseNodeRun, REPORT_FORMAT } from '../../../bench/report/report.ts';
import { operationTables } from '../../../bench/report/tables.ts';

function row(name, kind, min, side = 'node') {
  const [curve, operation, implementation] = name.split('/');
  const runtime = { node: 'Node', browser: 'Chromium', firefox: 'Firefox', bun: 'Bun' }[side];
  return {
    curve,
    operation,
    implementation,
    kind,
    side,
    runtime,
    min,
    median: min,
    spread: 0,
    rounds: 5,
  };
}

const ROWS = [
  row('gls254/shared-secret/native-vpclmul core', 'core', 8),
  row('gls254/shared-secret/native-vpclmul', 'native', 10),
  row('gls254/shared-secret/native-portable', 'native', 200),
  row('gls254/sign/native-vpclmul', 'native', 7),
  row('gls254/batch/native-vpclmul', 'native', 5),
  row('gls254/shared-secret/wasm-simd', 'wasm', 125),
  row('gls254/shared-secret/wasm-simd', 'wasm', 40, 'browser'),
  row('gls254/open-pair/wasm-simd', 'wasm', 50, 'browser'),
  row('gls254-sparse-b/shared-secret/crrl', 'rival', 12),
  row('x25519/shared-secret/node:crypto', 'rival', 40),
  row('x25519/shared-secret/libsodium', 'rival', 100),
  row('x25519/shared-secret/libsodium', 'rival', 80, 'browser'),
  row('x25519/open/libsodium', 'rival', 45, 'browser'),
  row('ed25519/sign/sodium-native', 'rival', 28),
  row('p256/sign/node:crypto', 'rival', 21),
];

const K283 = [
  row('sect283k1/shared-secret/native-vpclmul', 'native', 12),
  row('sect283k1/shared-secret/wasm-simd', 'wasm', 60),
  row('sect283k1/shared-secret/node:crypto', 'rival', 600),
];

function earlier(name, kind, min, side = 'node') {
  return { ...row(name, kind, min, side), commit: '1234567' };
}

describe('the ratios', () => {
  it('set the default backend against the quickest rival in the same runtime', () => {
    const ratios = ratiosOf([...ROWS, ...K283]);
    expect(
      ratios.map(({ ours, rival, speedup }) => [caseName(ours), caseName(rival), speedup]),
    ).toEqual([
      ['gls254/shared-secret/native-vpclmul core', 'gls254-sparse-b/shared-secret/crrl', 1.5],
      ['gls254/shared-secret/native-vpclmul', 'x25519/shared-secret/node:crypto', 4],
      ['gls254/sign/native-vpclmul', 'p256/sign/node:crypto', 3],
      ['gls254/batch/native-vpclmul', 'x25519/shared-secret/node:crypto', 8],
      ['sect283k1/shared-secret/native-vpclmul', 'sect283k1/shared-secret/node:crypto', 50],
      ['gls254/shared-secret/wasm-simd', 'x25519/shared-secret/libsodium', 2],
      ['gls254/open-pair/wasm-simd', 'x25519/open/libsodium', 0.9],
    ]);
  });

  it('time what the filter picks of ours, with its rivals and its twin in another commit', () => {
    const twin = earlier('gls254/sign/native-vpclmul', 'native', 9);
    const chosen = chosenCases({ suite: 'ratios', filter: 'gls254/sign' }, 'node', [twin, ...ROWS]);
    expect(chosen).toEqual([twin, ROWS[3], ...ROWS.slice(-2)]);
  });
});

describe('another commit’s rows', () => {
  const BOTH = [
    earlier('gls254/shared-secret/native-vpclmul', 'native', 9),
    earlier('gls254/shared-secret/wasm-simd', 'wasm', 124),
    earlier('gls254/shared-secret/wasm-simd', 'wasm', 60, 'browser'),
    earlier('gls254/shared-secret/native-retired', 'native', 1),
    ...ROWS,
  ];

  it('are set against the same case in the same runtime', () => {
    expect(comparisonTable(BOTH).rows.map((cells) => [cells[1], cells[2], cells.at(-1)])).toEqual([
      ['native-vpclmul', 'Node', '0.900'],
      ['wasm-simd', 'Node', '0.992'],
      ['wasm-simd', 'Chromium', '1.50'],
    ]);
  });

  it.each([operationTables, ratiosOf])('never pass for ours (%#)', (tabulate) => {
    expect(tabulate(BOTH)).toEqual(tabulate(ROWS));
  });
});

describe('the docs’ tables', () => {
  it('lead the README with whole jobs, and name each rival', () => {
    expect(headlineGrid([...K283, ...ROWS]).rows).toEqual([
      ['Sign', '3.0×', 'node:crypto P-256', '', ''],
      ['Shared secret', '4.0×', 'node:crypto X25519', '2.0×', 'libsodium X25519'],
      ['Shared secret, K-283', '50×', 'node:crypto K-283', '', ''],
    ]);
  });

  it('give each job a line, with Node and Chromium side by side', () => {
    expect(jobsGrid(ROWS).rows).toEqual([
      ['Open with a pair', '', '', '50.0', '0.90'],
      ['Sign', '7.00', '3.0', '', ''],
      ['Shared secret, C alone', '8.00', '1.50', '', ''],
      ['Shared secret', '10.0', '4.0', '40.0', '2.0'],
      ['Batch', '5.00', '8.0', '', ''],
    ]);
  });

  it('give the other curves, and the other backends', () => {
    expect(curvesGrid(K283).rows).toEqual([['K-283', '12.0', '50', '60.0']]);
    expect(backendsGrid(K283).rows).toEqual([['wasm-simd', 'Node', '60.0']]);
  });

  it('take columns from a suite’s tables by name', () => {
    const tables = [
      { columns: ['a', 'b'], rows: [['1', '2']] },
      { columns: ['a', 'b', 'c'], rows: [['3', '4', '5']] },
    ];
    expect(excerpt(tables, 'c', 'a').rows).toEqual([['5', '3']]);
    expect(() => excerpt(tables, 'd')).toThrow('No table has');
  });
});

it.each([
  ['AuthenticAMD', 25, 1, 'Zen 3'],
  ['AuthenticAMD', 25, 17, 'Zen 4'],
  ['AuthenticAMD', 26, 2, 'Zen 5'],
  ['GenuineIntel', 6, 143, 'family 6, model 143'],
])('names the generation of %s, family %i, model %i', (vendor, family, model, name) => {
  const info = `vendor_id\t: ${vendor}\ncpu family\t: ${family}\nmodel name\t: A\nmodel\t\t: ${model}\n`;
  expect(generationOf(info)).toBe(name);
});

it('tabulates ratios to the rivals and of wasm to native', () => {
  const { columns, rows } = operationTables(ROWS).find(({ title }) => title.startsWith('Shared'));
  const wasm = Object.fromEntries(columns.map((name, i) => [name, rows[3][i]]));
  expect(wasm).toMatchObject({
    runtime: 'Node',
    '× X25519': '0.320',
    '× sodium': '0.800',
    '÷ native': '12.5',
  });
});

describe('a saved report', () => {
  const node = {
    runtime: 'Node 20',
    machine: 'm',
    date: 'd',
    versions: {},
    results: ROWS,
    skipped: [],
  };
  const saved = (change) =>
    JSON.stringify({
      format: REPORT_FORMAT,
      suite: 'speed',
      node: change && { ...node, ...change },
    });

  it('is read back', () => {
    expect(parseNodeRun(saved({}))).toEqual({ suite: 'speed', run: node });
  });

  it('is read without another commit’s results', () => {
    const results = [{ ...ROWS[0], commit: '1234567' }, ...ROWS];
    expect(parseNodeRun(saved({ results })).run).toEqual(node);
  });

  it('is read from under npm’s banner, with what it skipped', () => {
    const skipped = [{ name: 'gls254/keygen/crrl', reason: 'no cargo' }];
    const text = `\n> binary-curves@0.1.0 bench\n> tsx bench/cli.ts --json\n\n${saved({ skipped })}\n`;
    expect(parseNodeRun(text).run).toEqual({ ...node, skipped });
  });

  it.each([
    [saved({}).slice(0, -20), 'not JSON'],
    [saved({ skipped: [null] }), 'damaged'],
    ['> npm run bench\n{}', 'not JSON'],
    ['null', 'not written by'],
    [saved(undefined), 'no results from Node'],
    [saved({ machine: {} }), 'damaged'],
    [saved({ versions: null }), 'damaged'],
    [saved({ results: [null] }), 'damaged'],
    [saved({ results: [{ ...ROWS[0], min: 0 }] }), 'damaged'],
    [saved({ results: [{ ...ROWS[0], median: '1' }] }), 'damaged'],
    [saved({ results: [{ ...ROWS[0], kind: 'other' }] }), 'damaged'],
  ])('is refused with a reason (%#)', (text, reason) => {
    expect(() => parseNodeRun(text)).toThrow(reason);
  });
});

it('rewrites only the named region of a page', () => {
  const page = 'a <!-- x -->old<!-- /x --> b <!-- y -->kept<!-- /y -->';
  expect(fillRegions(page, { x: '$& new' })).toBe(
    'a <!-- x -->\n\n$& new\n\n<!-- /x --> b <!-- y -->kept<!-- /y -->',
  );
  expect(() => fillRegions(page, { z: '' })).toThrow('no region');
});
