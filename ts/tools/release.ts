// npm run release -- [--short] [--curves LIST] [--out FOLDER]
// Writes a tarball only if every stage passes. docs/releasing.md describes them.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ARCHS, runnableArchs } from './build/archs.ts';
import { ROOT } from './build/paths.ts';
import { selectCurves } from './build/plan.ts';
import { copyCheckout } from './checkout.ts';
import { buildFromNothing, hashes, pack, requireSameWasm } from './release/tarball.ts';
import { RELEASE_COMPILER, requireReleaseToolchain } from './release/toolchain.ts';
import { requireSystemPackages } from './release/tools.ts';

const { values: options } = parseArgs({
  options: {
    short: { type: 'boolean' },
    curves: { type: 'string', default: 'all' },
    out: { type: 'string', default: 'build/release' },
  },
});
const curves = selectCurves(options.curves).join();

// No filter of the caller's reaches a build or a test, and no test is skipped for want of a tool.
Object.assign(process.env, {
  BINARY_CURVES_CURVES: curves,
  BINARY_CURVES_BACKENDS: '',
  BINARY_CURVES_STEPS: 'all',
  CI: 'true',
});

const clock = (seconds: number): string => new Date(1000 * seconds).toISOString().slice(11, 19);

async function stage<T>(name: string, work: () => T): Promise<Awaited<T>> {
  const start = process.uptime();
  console.error(`== ${name}`);
  try {
    return await work();
  } finally {
    const end = process.uptime();
    console.error(`== ${name}: ${clock(end - start)}, and ${clock(end)} in all`);
  }
}

/** Prints to stderr, since stdout is for the tarball's path. */
function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}, cwd = ROOT): void {
  execFileSync(program, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 2, 2] });
}

const runScript = (name: string, env: NodeJS.ProcessEnv) => run('npm', ['run', '-s', name], env);

function prepareTools(): void {
  requireSystemPackages();
  requireReleaseToolchain();
  run('.ci/install-runtimes', []);
}

async function testAddons(unpacked: string): Promise<void> {
  runScript('test:release', { RELEASE_PACKAGE: unpacked });
  const ran = await runnableArchs();
  for (const { backend } of ARCHS.filter((arch) => arch.cpu === 'x64' && !ran.includes(arch))) {
    console.error(`This CPU cannot run ${backend}, so test/release ran it only under emulation`);
  }
}

/** What CI only samples, or never runs. The two suites test the checkout, with the release's wasm. */
async function runLongChecks(built: string): Promise<void> {
  const leakage = ['--import', 'tsx', 'bench/cli.ts', '--leakage', '--curve', curves];
  await stage('The timing test', () => run(process.execPath, leakage, {}, built));
  const everyCurve = { BINARY_CURVES_CURVES: '' };
  const compiler = { WASM_CC: RELEASE_COMPILER, WASM_LD: '' };
  await stage('Build the checkout', () => runScript('build', { ...everyCurve, ...compiler }));
  await stage('PLATFORMS=full', () =>
    runScript('test:platforms', { ...everyCurve, PLATFORMS: 'full' }),
  );
  await stage('EVIDENCE=full', () => runScript('test:evidence', { EVIDENCE: 'full' }));
}

async function release(scratch: string): Promise<void> {
  await stage('Check the tools', prepareTools);
  const built = copyCheckout(join(scratch, 'release'));
  const again = copyCheckout(join(scratch, 'built-again'));
  await stage('Build every platform from nothing', () => buildFromNothing(built));
  await stage('Build the same wasm again', () => requireSameWasm(built, again));
  const tarball = await stage('Pack', () => pack(built));
  run('tar', ['-xf', tarball, '-C', scratch]);
  const unpacked = join(scratch, 'package');
  await stage('Run every addon', () => testAddons(unpacked));
  if (!options.short) await runLongChecks(built);

  const written = resolve(options.out, basename(tarball));
  cpSync(tarball, written);
  const sums = [
    ...hashes(unpacked, 'dist/wasm', '.wasm'),
    ...hashes(unpacked, 'prebuilds', '.node'),
  ];
  writeFileSync(resolve(options.out, 'SHA256SUMS'), sums.join(''));
  console.log(written);
}

const scratch = mkdtempSync(join(tmpdir(), 'binary-curves-release-'));
try {
  await release(scratch);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
