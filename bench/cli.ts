// `npm run bench`
import { clearProgress, runCommand } from './node/command.ts';
import { type Flags, HELP, readCommandLine, type SuiteName } from './node/command-line.ts';
import { REPORT_FORMAT } from './report/report.ts';
import type { Findings, Suite } from './suites/suite.ts';
import { toMarkdown, toText } from './table.ts';

/** Loaded on demand, so that `--help` works before the package is built. */
const SUITES: Record<SuiteName, () => Promise<Suite>> = {
  speed: async () => (await import('./suites/speed.ts')).speed,
  ratios: async () => (await import('./suites/speed.ts')).ratios,
  papers: async () => (await import('./suites/papers.ts')).papers,
  startup: async () => (await import('./suites/startup.ts')).startup,
  scaling: async () => (await import('./suites/scaling.ts')).scaling,
  limits: async () => (await import('./suites/limits.ts')).limits,
  leakage: async () => (await import('./suites/leakage.ts')).leakage,
};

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
  const { flags, suite, options } = await readCommandLine(process.argv.slice(2));
  const run = await SUITES[suite]();
  const findings = await run(options);
  clearProgress();
  console.log(render(suite, findings, flags));
  if (findings.hasFailed) process.exitCode = 1;
});
