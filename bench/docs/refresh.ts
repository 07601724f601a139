// `npm run bench:docs`: measures again, and rewrites the documented figures and the screenshots.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { clearProgress, runCommand, UsageError } from '../node/command.ts';
import { ROOT } from '../node/environment.ts';
import { fillRegions } from './figures.ts';
import { PARTS } from './parts.ts';
import { takeScreenshots } from './screenshots.ts';

const NAMES = [...Object.keys(PARTS), 'screenshots'];
const HELP = `Usage: npm run bench:docs -- [options] [PART...]

Rewrites the figures of README.md, docs/performance.md and docs/algorithms.md, and the
pictures in docs/images. Needs a full build, Chromium, Firefox, cargo and a quiet machine.
All parts together take about five minutes; name some to run only those.
Set CC to a clang 19, which is what builds the addons that users get.

  --scale N  Times for N times as long. Default 1.

Parts: ${NAMES.join(', ')}.`;

const FLAGS = { scale: { type: 'string', default: '1' } } as const;

async function refresh(name: string, scale: number): Promise<void> {
  const part = PARTS[name];
  if (!part) return takeScreenshots();
  for (const [page, regions] of Object.entries(await part(scale))) {
    const path = join(ROOT, page);
    writeFileSync(path, fillRegions(readFileSync(path, 'utf8'), regions));
  }
}

await runCommand(HELP, async () => {
  const { values, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
  const unknown = positionals.find((name) => !NAMES.includes(name));
  if (unknown) throw new UsageError(`There is no part “${unknown}”.`);
  const scale = Number(values.scale);
  if (!(scale > 0 && Number.isFinite(scale)))
    throw new UsageError('--scale needs a number above 0.');

  // The parts are slow and independent, so one that fails does not stop the others.
  const failed: string[] = [];
  for (const name of positionals.length > 0 ? positionals : NAMES) {
    const start = performance.now();
    try {
      await refresh(name, scale);
      clearProgress();
      console.log(`Refreshed ${name} in ${((performance.now() - start) / 1000).toFixed(0)} s`);
    } catch (error) {
      clearProgress();
      console.error(`${name}: ${(error as Error).message}`);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Error(`Not refreshed: ${failed.join(', ')}.`);
});
