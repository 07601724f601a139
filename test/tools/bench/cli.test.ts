// `npm run bench`, briefly. These check what it reports, never how fast anything is.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gls254, k283 } from 'binary-curves';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { caseName } from '../../../bench/case.ts';
import { CHROMIUM } from '../../../bench/node/browsers.ts';
import { readCommandLine } from '../../../bench/node/command-line.ts';
import { ask } from '../../../ts/tools/build/jobs.ts';
import { hasBrowser } from '../../support/browsers.ts';
import { ROOT } from '../../support/tools.ts';

const HAS_ADDON = gls254.backend().startsWith('native');
const JOBS = ['seal', 'open', 'open-pair', 'sign', 'verify']
  .flatMap((job) => [job, `${job}-1mib`])
  .concat('derive-key', 'derive-bytes');

function bench(...args: string[]) {
  return spawnSync(process.execPath, ['--import', 'tsx', 'bench/cli.ts', ...args], {
    cwd: ROOT,
    encoding: 'utf8',
  });
}

function json(...args: string[]) {
  const { status, stdout, stderr } = bench('--json', ...args);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

it.skipIf(!HAS_ADDON)('checks and times every backend and rival', () => {
  const { node, ratios } = json('--curve', 'K-283', '--seconds', '0.1');
  const ours = [...k283.backends(), 'wasm-scalar'].flatMap((backend) =>
    [...JOBS, 'keygen', 'shared-secret', 'handshake', 'batch', 'public-keys'].map(
      (operation) => `sect283k1/${operation}/${backend}`,
    ),
  );
  expect(node.results.map(caseName)).toEqual(
    expect.arrayContaining([
      ...ours,
      `sect283k1/shared-secret/${k283.backend()} core`,
      'sect283k1/verify/node:crypto',
      'x25519/derive-key/WebCrypto',
      ...['handshake', 'message'].map((job) => `sect283k1/channel-${job}/${k283.backend()}`),
      'x25519/channel-handshake/noise-handshake',
      'aes-gcm/channel-message/node:crypto',
      ...['sodium-native', 'libsodium'].map((rival) => `x25519/open-1mib/${rival}`),
      ...['sodium-native', 'node:crypto', 'WebCrypto'].map((rival) => `ed25519/sign/${rival}`),
      ...['node:crypto', 'WebCrypto', '@noble/curves'].map((rival) => `p256/sign/${rival}`),
      ...['node:crypto', 'WebCrypto', 'libsodium', '@noble/curves'].map(
        (rival) => `x25519/handshake/${rival}`,
      ),
    ]),
  );
  expect(node.skipped).toEqual([]);
  for (const { min, median } of node.results) expect(min > 0 && min <= median).toBe(true);
  const compared = ['sign', 'verify', 'shared-secret'];
  expect(ratios.map(({ ours, rival }) => [ours.operation, caseName(rival)])).toEqual([
    ...compared.map((job) => [job, `sect283k1/${job}/node:crypto`]),
    ...[...compared, ...compared].map((job) => [
      `compat-${job}`,
      `sect283k1/${job}/${k283.backend()}`,
    ]),
  ]);
});

it('prints a table of the cases that match, with the machine', () => {
  const { stdout } = bench('--filter', 'gls254/keygen/wasm-simd', '--seconds', '0.1');
  expect(stdout.match(/^GLS-254 .*/gm)).toEqual([
    expect.stringMatching(/wasm-simd +Node +[\d.]+ +[\d.]+ +\d+%/),
  ]);
  expect(stdout).toContain(`Node ${process.versions.node} on `);
});

it('counts the swizzles of a shared secret, whose stages still add up to it', () => {
  const { results } = json('--limits', '--curve', 'gls254', '--filter', 'wasm', '--seconds', '0.1');
  expect(results).toHaveLength(1);
  expect(results[0].count).toBeGreaterThan(10_000);
});

it.skipIf(!HAS_ADDON)('measures batches of up to 100,000 pairs, two workers and the pool', () => {
  const { sizes, node } = json(
    '--scaling',
    '--curve',
    'gls254',
    '--filter',
    'native',
    '--seconds',
    '0.02',
  );
  expect(sizes.map(({ size }) => size)).toEqual([64, 1000, 10_000, 100_000]);
  // A secret is 32 bytes and the object around them.
  expect(sizes[3].bytes).toSatisfy((bytes) => bytes > 32 && bytes < 1000);
  expect(node.results.map(({ operation }) => operation)).toEqual([
    'sync-batch',
    'async-batch',
    'workers',
  ]);
});

describe('--against a built checkout', () => {
  let folder: string;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'baseline-'));
    for (const path of ['package.json', 'build/manifest.json', 'dist']) {
      cpSync(join(ROOT, path), join(folder, path), { recursive: true });
    }
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  const against = (...args) =>
    json('--against', folder, '--curve', 'gls254', '--seconds', '0.1', ...args);
  const pairsOf = ({ comparisons }) =>
    comparisons.map(({ now, before }) => [caseName(now), caseName(before), before.commit]);

  it('times its own code beside ours', () => {
    const report = against('--filter', 'shared-secret/(wasm-simd|native$)');
    const name = 'gls254/shared-secret/wasm-simd';
    expect(pairsOf(report)).toEqual([[name, name, basename(folder)]]);
    // The copy has no addon.
    expect(report.node.skipped.map(({ name }) => name)).toContain(
      `gls254/shared-secret/native at ${basename(folder)}`,
    );
  });

  it.skipIf(!hasBrowser(CHROMIUM))('does so in Chromium too', () => {
    const { browser, comparisons } = against('--browser', '--filter', 'keygen/wasm-simd');
    expect(browser.runtime).toMatch(/^Chromium \d+$/);
    expect(comparisons.map(({ before }) => before.side)).toEqual(['node', 'browser']);
  });

  it('times a checked first secret in a new process, as for libsodium', () => {
    const name = 'gls254/first-secret/wasm-simd';
    const report = against('--startup', '--filter', 'wasm-simd$|sodium');
    expect(pairsOf(report)).toEqual([[name, name, basename(folder)]]);
    expect(report.node.results.map(caseName)).toContain('x25519/first-secret/libsodium');
  });
});

// Only then is every object of HEAD in the compiler's cache.
it.runIf(ask('git', 'status', '--porcelain') === '')('builds a commit to compare with', () => {
  const args = ['--json', '--against', 'HEAD', '--filter', 'gls254/keygen/wasm-simd'];
  const { stdout, stderr } = bench(...args, '--seconds', '0.1');
  const [, folder] = /^Building \w+ in (.*)/m.exec(stderr) ?? [];
  if (folder) rmSync(folder, { recursive: true });
  expect(JSON.parse(stdout).comparisons.map(({ before }) => before.commit)).toEqual([
    ask('git', 'rev-parse', 'HEAD').slice(0, 7),
  ]);
});

it.each([
  [['--curve', 'p256'], 'p256'],
  [['--filter', '('], '--filter'],
  [['--seconds', 'soon'], '--seconds'],
  [['--scaling', '--startup'], 'cannot run together'],
  [['--against', 'no-such-commit'], 'neither a commit nor a built checkout'],
  [['--limits', '--against', 'HEAD'], '--limits takes no --against'],
  [['--leakage', '--filter', 'sign'], 'no --filter'],
])('refuses %j', async (args, cause) => {
  await expect(readCommandLine(args)).rejects.toThrow(cause);
});

it.each([
  [['--fast'], '--fast'],
  [['--filter', 'nothing'], 'No case matches'],
])('shows the usage for %j', (args, cause) => {
  const { status, stdout, stderr } = bench(...args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr.split('Usage: ')).toEqual([expect.stringContaining(cause), expect.any(String)]);
});
