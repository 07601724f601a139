// What each part of `npm run bench:docs` measures, and which regions of which pages it fills.
import { HOST_COMPILER } from '../../ts/tools/build/compile.ts';
import { ask } from '../../ts/tools/build/jobs.ts';
import { DEFAULT_CURVES, OTHER_CURVES } from '../curves.ts';
import type { Baseline } from '../node/baseline.ts';
import { nodeCases } from '../node/cases.ts';
import { clearProgress } from '../node/command.ts';
import { cpuName } from '../node/cpu.ts';
import { runInEngine } from '../node/engines.ts';
import { PAPER_CURVES } from '../papers/cases.ts';
import { paperCases, paperTables } from '../papers/node.ts';
import { comparisonTable } from '../report/comparison.ts';
import { caveats, type Row, rowsOf } from '../report/report.ts';
import { targetTable } from '../report/targets.ts';
import { limits } from '../suites/limits.ts';
import { scaling } from '../suites/scaling.ts';
import { runSpeed, whyNoAvx512 } from '../suites/speed.ts';
import { runStartup, startupTable } from '../suites/startup.ts';
import { runEverywhere, runNotes } from '../suites/suite.ts';
import { type Table, toMarkdown, toText } from '../table.ts';
import { curvesTable, headlineTable, type Regions, timesTable } from './figures.ts';

export interface Context {
  /** Builds the release, on the first call. */
  release(): Promise<Baseline>;
  /** Multiplies every part's seconds. */
  readonly scale: number;
}

/** Gives the regions by their page's path. */
type Part = (context: Context) => Promise<Record<string, Regions>>;

const PERFORMANCE = 'docs/performance.md';
const curves = DEFAULT_CURVES;

function allTables(tables: readonly Table[]): string {
  return tables
    .filter(({ rows }) => rows.length > 0)
    .map(toMarkdown)
    .join('\n\n');
}

/** The docs keep one set of figures, so the rest of the comparison is only printed. */
function printComparison(rows: readonly Row[]): void {
  clearProgress();
  console.log(`${toText(comparisonTable(rows))}\n`);
}

export const PARTS: Record<string, Part> = {
  async speed({ release, scale }) {
    const brief = { suite: 'speed', curves, filter: 'wasm|sodium', seconds: 6 * scale } as const;
    const firefox = await runInEngine('firefox', brief);
    const bun = await runInEngine('bun', brief);
    const options = { curves, browser: true, baseline: await release(), seconds: 40 * scale };
    const runs = { ...(await runSpeed(options)), firefox, bun };
    const rows = rowsOf(runs);
    printComparison(rows);
    const compiler = ask(HOST_COMPILER, '--version')?.split('\n')[0];
    return {
      [PERFORMANCE]: {
        machine: [...runNotes(runs), `Both commits’ addons were built by ${compiler}.`]
          .map((note) => `- ${note}`)
          .join('\n'),
        targets: toMarkdown(targetTable(rows, whyNoAvx512(curves))),
        times: toMarkdown(timesTable(rows)),
      },
      'README.md': { speed: `On ${cpuName()}:\n\n${toMarkdown(headlineTable(rows))}` },
    };
  },

  async startup({ release, scale }) {
    const options = { curves, browser: true, baseline: await release(), seconds: 12 * scale };
    const rows = rowsOf(await runStartup(options));
    printComparison(rows);
    return { [PERFORMANCE]: { startup: allTables([startupTable(rows), targetTable(rows)]) } };
  },

  async scaling({ scale }) {
    const { tables } = await scaling({ curves, filter: 'gls254|async', seconds: 0.5 * scale });
    return { [PERFORMANCE]: { scaling: allTables(tables) } };
  },

  async curves({ scale }) {
    const filter = '^sect.*/shared-secret/(?!wasm-scalar)';
    const cases = nodeCases(OTHER_CURVES).filter(({ kind }) => kind !== 'core');
    const options = { curves: OTHER_CURVES, filter, seconds: 14 * scale };
    const rows = rowsOf(await runEverywhere('speed', cases, options));
    return { [PERFORMANCE]: { curves: toMarkdown(curvesTable(rows)) } };
  },

  async limits({ scale }) {
    const { tables } = await limits({ curves, seconds: 6 * scale });
    return { [PERFORMANCE]: { limits: allTables(tables) } };
  },

  async papers({ scale }) {
    const options = { curves: PAPER_CURVES, browser: true, seconds: 20 * scale };
    const { node, browser } = await runEverywhere('papers', await paperCases(), options);
    if (!node || !browser) throw new Error('Both Node and Chromium have to run.');
    const tables = await paperTables(node.results, browser.results);
    const backend = node.results.find(({ kind }) => kind === 'native')?.implementation;
    const machine =
      `Minima of interleaved rounds on ${node.machine}. “native” is \`${backend}\` and “wasm” is ` +
      `\`wasm-simd\`, both in ${node.runtime}; “browser” is \`wasm-simd\` in ${browser.runtime}.`;
    const regions = Object.fromEntries([
      ['machine', [machine, ...caveats(node)].join(' ')],
      ...tables.map((table) => [table.title.toLowerCase().replace(/\W+/g, '-'), toMarkdown(table)]),
    ]);
    return { 'docs/algorithms.md': regions };
  },
};
