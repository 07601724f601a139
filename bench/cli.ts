// `npm run bench`
import { parseArgs } from 'node:util';
import { ALL_CURVES, DEFAULT_CURVES } from './curves.ts';
import { openBaseline } from './node/baseline.ts';
import { clearProgress, runCommand, UsageError } from './node/command.ts';
import { REPORT_FORMAT } from './report/report.ts';
import type { Findings, Options, Suite } from './suites/suite.ts';
import { toMarkdown, toText } from './table.ts';

const HELP = `Usage: npm run bench -- [options]

Times key generation, shared secrets, handshakes, batches and signatures on every
backend, beside other libraries and the project's targets. Takes about 40 s.

  --curve NAMES     Curves, separated by commas, or "all". Default: gls254,k283.
  --filter PATTERN  Only cases whose name, curve/operation/implementation, matches
                    this regular expression; for example shared-secret or wasm|sodium.
  --browser         Adds headless Chromium's figures. CHROMIUM may name the program.
  --firefox         Adds headless Firefox's.
  --bun             Adds Bun's, from BUN or PATH, or installed under build/.
  --against COMMIT  Builds that commit under build/ and times it in turn with this
                    checkout; also with --startup. A built checkout's folder will do.
  --seconds N       Time to spend in Node; for --scaling and --leakage, on each row.
  --json            Prints JSON, which the static page can load. For other programs,
                    use "npm run -s", or npm prints its own lines first.
  --markdown        Prints the tables as Markdown.

Other suites, one at a time:

  --ratios          Only the default backend, each job beside its nearest rivals.
  --papers          The papers' methods and tables, beside the published cycles.
  --startup         From import to first shared secret, against libsodium-wrappers.
  --scaling         Batches of 64 to 100,000 pairs, two workers and the thread pool.
  --limits          Where a shared secret's time goes, and the multiplier's limit.
  --leakage         A fixed-against-random timing test. Exits with 1 if it fails.`;

/** Loaded on demand, so that `--help` works before the package is built. */
const SUITES: Record<string, () => Promise<Suite>> = {
  speed: async () => (await import('./suites/speed.ts')).speed,
  ratios: async () => (await import('./suites/speed.ts')).ratios,
  papers: async () => (await import('./suites/papers.ts')).papers,
  startup: async () => (await import('./suites/startup.ts')).startup,
  scaling: async () => (await import('./suites/scaling.ts')).scaling,
  limits: async () => (await import('./suites/limits.ts')).limits,
  leakage: async () => (await import('./suites/leakage.ts')).leakage,
};

/** The flags that only some suites take. */
const SUITES_TAKING: Record<string, readonly string[]> = {
  browser: ['speed', 'ratios', 'papers', 'startup', 'leakage'],
  firefox: ['speed', 'ratios'],
  bun: ['speed', 'ratios'],
  against: ['speed', 'ratios', 'startup'],
};

const FLAGS = {
  curve: { type: 'string', multiple: true },
  filter: { type: 'string' },
  seconds: { type: 'string' },
  browser: { type: 'boolean' },
  firefox: { type: 'boolean' },
  bun: { type: 'boolean' },
  against: { type: 'string' },
  json: { type: 'boolean' },
  markdown: { type: 'boolean' },
  ratios: { type: 'boolean' },
  papers: { type: 'boolean' },
  startup: { type: 'boolean' },
  scaling: { type: 'boolean' },
  limits: { type: 'boolean' },
  leakage: { type: 'boolean' },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>['values'];

async function readCurves(lists: readonly string[] | undefined): Promise<readonly string[]> {
  const { getCurve } = await import('binary-curves');
  const names = lists?.flatMap((list) => list.split(',')).map((name) => name.trim());
  if (names?.includes('all')) return ALL_CURVES;
  try {
    return [...new Set(names?.map((name) => getCurve(name).name) ?? DEFAULT_CURVES)];
  } catch (error) {
    throw new UsageError(`--curve: ${(error as Error).message}`);
  }
}

async function readOptions({
  curve,
  filter,
  browser,
  firefox,
  bun,
  ...flags
}: Flags): Promise<Options> {
  const seconds = flags.seconds === undefined ? undefined : Number(flags.seconds);
  if (seconds !== undefined && !(seconds > 0 && Number.isFinite(seconds))) {
    throw new UsageError('--seconds needs a number above 0.');
  }
  try {
    new RegExp(filter ?? '');
  } catch (error) {
    throw new UsageError(`--filter: ${(error as Error).message}`);
  }
  const curves = await readCurves(curve);
  const baseline = flags.against === undefined ? undefined : await openBaseline(flags.against);
  return { curves, filter, seconds, browser, firefox, bun, baseline };
}

function readSuite(flags: Flags): string {
  const [suite = 'speed', second] = Object.keys(flags).filter((flag) => flag in SUITES);
  if (second) throw new UsageError(`--${suite} and --${second} cannot run together.`);
  if (flags.papers && flags.curve) throw new UsageError('--papers takes --filter, but no --curve.');
  if (flags.json && flags.markdown) throw new UsageError('Choose --json or --markdown.');
  const refused = Object.keys(flags).find((flag) => SUITES_TAKING[flag]?.includes(suite) === false);
  if (refused) throw new UsageError(`--${suite} takes no --${refused}.`);
  return suite;
}

function render(suite: string, { data, tables, notes }: Findings, flags: Flags): string {
  const filled = tables.filter(({ rows }) => rows.length > 0);
  if (filled.length === 0) throw new Error(['Nothing was measured.', ...notes].join('\n'));
  if (flags.json) return JSON.stringify({ format: REPORT_FORMAT, suite, ...data }, null, 2);
  const blocks = filled.map((table) =>
    flags.markdown ? `### ${table.title}\n\n${toMarkdown(table)}` : toText(table),
  );
  return [...blocks, notes.map((note) => `- ${note}`).join('\n')].join('\n\n');
}

await runCommand(HELP, async () => {
  const flags = parseArgs({ options: FLAGS }).values;
  const suite = readSuite(flags);
  const options = await readOptions(flags);
  const run = await (SUITES[suite] as () => Promise<Suite>)();
  const findings = await run(options);
  clearProgress();
  console.log(render(suite, findings, flags));
  if (findings.hasFailed) process.exitCode = 1;
});
