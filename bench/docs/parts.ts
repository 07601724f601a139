// What each part of `npm run bench:docs` measures, and which regions of which pages it fills.
import { HOST_COMPILER } from '../../ts/tools/build/compile.ts';
import { ask } from '../../ts/tools/build/jobs.ts';
import { DEFAULT_CURVES, OTHER_CURVES } from '../curves.ts';
import { nodeCases } from '../node/cases.ts';
import { cpuName } from '../node/cpu.ts';
import { nodeEnvironment } from '../node/environment.ts';
import { caveats, describe, rowsOf, wasBusy } from '../report/report.ts';
import { limits } from '../suites/limits.ts';
import { papers } from '../suites/papers.ts';
import { scaling } from '../suites/scaling.ts';
import { runSpeed } from '../suites/speed.ts';
import { startup } from '../suites/startup.ts';
import { runEverywhere } from '../suites/suite.ts';
import { toMarkdown } from '../table.ts';
import {
  backendsGrid,
  curvesGrid,
  excerpt,
  headlineGrid,
  jobsGrid,
  type Regions,
} from './figures.ts';

/** Gives the regions by their page's path. `scale` multiplies its seconds. */
type Part = (scale: number) => Promise<Record<string, Regions>>;

const PERFORMANCE = 'docs/performance.md';
const curves = ['gls254'];

export const PARTS: Record<string, Part> = {
  async jobs(scale) {
    const filter = '^(?!.*/(handshake/|open-pair-1mib/|its own keys))';
    const options = { curves: DEFAULT_CURVES, filter, browser: true, seconds: 60 * scale };
    const { node, browser } = await runSpeed('ratios', options);
    if (!node || !browser) throw new Error('Both Node and Chromium have to run.');
    for (const caveat of [node, browser].flatMap(caveats)) console.warn(caveat);
    const rows = rowsOf({ node, browser });
    const compiler = ask(HOST_COMPILER, '--version')?.split('\n')[0];
    const backend = rows.find(({ kind }) => kind === 'native')?.implementation;
    const noise = [node, browser].some(wasBusy) ? ' The machine was busy.' : '';
    const machine = `${describe(node)}; ${browser.runtime}. The addon is \`${backend}\`, built by ${compiler}.${noise}`;
    return {
      [PERFORMANCE]: { machine, jobs: toMarkdown(jobsGrid(rows)) },
      'README.md': {
        speed: `On ${cpuName()}, with GLS-254 unless named:\n\n${toMarkdown(headlineGrid(rows))}`,
      },
    };
  },

  async backends(scale) {
    const options = { curves, filter: '^gls254/shared-secret/\\S*$', firefox: true, bun: true };
    const rows = rowsOf(await runSpeed('speed', { ...options, seconds: 8 * scale }));
    return { [PERFORMANCE]: { backends: toMarkdown(backendsGrid(rows)) } };
  },

  async curves(scale) {
    const filter = '^sect.*/shared-secret/(?!wasm-scalar)';
    const cases = nodeCases(OTHER_CURVES).filter(({ kind }) => kind !== 'core');
    const options = { curves: OTHER_CURVES, filter, seconds: 16 * scale };
    const rows = rowsOf(await runEverywhere('speed', cases, options));
    return { [PERFORMANCE]: { curves: toMarkdown(curvesGrid(rows)) } };
  },

  async limits(scale) {
    const { tables } = await limits({ curves, seconds: 8 * scale });
    const columns = ['backend', 'check', 'multiply', 'invert', 'rest', 'time ÷ limit'];
    return { [PERFORMANCE]: { limits: toMarkdown(excerpt(tables, ...columns)) } };
  },

  async scaling(scale) {
    const { tables } = await scaling({ curves, filter: 'native', seconds: 2 * scale });
    const [pool, workers] = excerpt(tables, 'getSharedSecretsAsync', 'two workers').rows[0] ?? [];
    const [bytes] = excerpt(tables, 'bytes kept a secret').rows.at(-1) ?? [];
    const text =
      `On the addon, 10,000 pairs go ${pool} times as fast through \`getSharedSecretsAsync\`, and ` +
      `${workers} times in two workers. A result keeps ${bytes} bytes a secret.`;
    return { [PERFORMANCE]: { scaling: text } };
  },

  async startup(scale) {
    const filter = '^(?!.*from the root)';
    const { tables } = await startup({ curves, filter, browser: true, seconds: 8 * scale });
    const columns = ['implementation', 'runtime', 'min ms'];
    return { [PERFORMANCE]: { startup: toMarkdown(excerpt(tables, ...columns)) } };
  },

  async papers(scale) {
    const { tables } = await papers({
      curves,
      filter: '^(gls254|sect283k1)/',
      seconds: 15 * scale,
    });
    const columns = ['curve', 'method', 'field operations', 'native µs', 'wasm µs'];
    const { runtime, machine } = nodeEnvironment();
    const methods = `${runtime} on ${machine}:\n\n${toMarkdown(excerpt(tables, ...columns))}`;
    return { 'docs/algorithms.md': { methods } };
  },
};
