// Runs clang-format on all C, and clang-tidy on each source as the builds compile it.
//   npm run lint:c [-- FILE...]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { archNamed, coreFlags } from './build/archs.ts';
import { ask, execute, inSlot } from './build/jobs.ts';
import { ROOT } from './build/paths.ts';

/** 'curve arch', then any further flags. Together they reach every header. */
const CONFIGURATIONS: Record<string, readonly string[]> = {
  'native/core/unit.c': [
    'gls254 avx512',
    'gls254 pclmul',
    'gls254 pmull',
    'sect283k1 vpclmul',
    'sect163k1 pclmul',
    'sect233r1 pmull',
    'sect571r1 portable',
  ],
  'native/addon/instructions.c': ['gls254 vpclmul', 'gls254 pmull'],
  'native/addon/windows.c': [
    'gls254 portable --target=x86_64-pc-windows-msvc -Inative/addon/sysroot/include',
  ],
  'native/core/lanes.c': ['gls254 vpclmul', 'sect283k1 avx512', 'sect163r2 vpclmul'],
  'wasm/exports.c': ['gls254 simd128', 'gls254 scalar', 'sect283k1 simd128'],
  'native/algorithms/unit.c': ['gls254 portable', 'sect283k1 portable'],
  'native/algorithms/wasm.c': ['gls254 simd128'],
  'bench/native/stages.c': ['gls254 vpclmul -Wno-unused-function'],
  'test/core/dit.c': ['gls254 pmull'],
  'test/core/koblitz/kernels.c': ['sect283k1 simd128 -Itest/core/c'],
  // It includes headers that only its test writes, so it is formatted but not analysed.
  'test/evidence/tiny/exhaustive.c': [],
  'wasm/probe.c': ['gls254 simd128'],
};

/** What the builds pass on the command line. */
const COMMON_FLAGS = [
  '-DBC_UNIT=bc_unit',
  '-DBC_UNITS=UNIT(gls254,portable)',
  '-DFUZZ_CASE=fuzz_case',
  '-DFUZZ_CASES=CASE(fuzz_case)',
  '-Inative/algorithms',
  '-Inode_modules/node-api-headers/include',
];

const TARGETS: Record<string, string[]> = {
  wasm: ['--target=wasm32'],
  arm64: ['--target=aarch64-linux-gnu'],
  x64: ['--target=x86_64-linux-gnu'],
};

function findTool(name: string): string | undefined {
  const command = [`${name}-19`, name].find((candidate) => ask(candidate, '--version'));
  if (!command && process.env.CI === 'true') throw new Error(`CI needs ${name}`);
  if (!command) console.warn(`${name} is not on PATH: skipping it`);
  return command;
}

function configurationsOf(source: string): readonly string[] {
  const text = readFileSync(join(ROOT, source), 'utf8');
  const curve = /^\/\/ curves: (gls254|sect\d\w+)/m.exec(text)?.[1];
  const fallback = /^\/\/ curves: /m.test(text) ? 'sect283k1' : 'gls254';
  return CONFIGURATIONS[source] ?? [`${curve ?? fallback} portable`];
}

function tidy(command: string, source: string, configuration: string): Promise<string> {
  const [curve = '', archName = '', ...extra] = configuration.split(' ');
  const arch = archNamed(archName);
  const flags = [...(TARGETS[arch.cpu] ?? []), ...coreFlags(curve, arch), ...COMMON_FLAGS];
  // Without carets, clang does not print its count of the warnings hidden in system headers.
  const args = ['--quiet', source, '--', ...flags, ...extra, '-fno-caret-diagnostics'];
  return inSlot(() => execute(command, args));
}

const listed = await execute('git', ['ls-files', '-co', '--exclude-standard', '*.c', '*.h']);
const files = process.argv.length > 2 ? process.argv.slice(2) : listed.trim().split('\n');
const clangFormat = findTool('clang-format');
const clangTidy = findTool('clang-tidy');

const jobs = clangFormat ? [execute(clangFormat, ['--dry-run', '--Werror', ...files])] : [];
if (clangTidy) {
  for (const source of files.filter((file) => file.endsWith('.c'))) {
    jobs.push(...configurationsOf(source).map((each) => tidy(clangTidy, source, each)));
  }
}
const failures = (await Promise.allSettled(jobs)).filter((job) => job.status === 'rejected');
for (const { reason } of failures) console.error(reason.message);
console.log(`C lint: ${jobs.length - failures.length} of ${jobs.length} runs are clean`);
if (failures.length > 0) process.exitCode = 1;
