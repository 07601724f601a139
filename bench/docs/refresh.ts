// `npm run bench:docs`: measures again, and rewrites the documented figures and the screenshots.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { once } from '../cases/schemes.ts';
import { type Baseline, openBaseline } from '../node/baseline.ts';
import { clearProgress, runCommand, UsageError } from '../node/command.ts';
import { ROOT } from '../node/environment.ts';
import { RELEASE } from '../report/goals.ts';
import { fillRegions } from './figures.ts';
import { type Context, PARTS } from './parts.ts';
import { takeScreenshots } from './screenshots.ts';

const NAMES = [...Object.keys(PARTS), 'screenshots'];
const HELP = `Usage: npm run bench:docs -- [options] [PART...]

Rewrites the figures of README.md, docs/performance.md and docs/algorithms.md, and the
pictures in docs/images. Needs a full build, Chromium, Firefox, cargo and a quiet machine.
All parts together take about five minutes, and the first run also builds the release.
Set CC to a clang 19, which is what builds the addons that users get.

  --release FOLDER  A built checkout of the release, ${RELEASE}, to use instead.
  --scale N         Times for N times as long. Default 1.

Parts: ${NAMES.join(', ')}.`;

const FLAGS = {
  release: { type: 'string', default: RELEASE },
  scale: { type: 'string', default: '1' },
} as const;

async function openRelease(name: string): Promise<Baseline> {
  const baseline = await openBaseline(name);
  if (baseline.commit === RELEASE) return baseline;
  throw new UsageError(`--release: “${name}” is not an unchanged checkout of ${RELEASE}.`);
}

async function refresh(name: string, context: Context): Promise<void> {
  const part = PARTS[name];
  if (!part) return takeScreenshots();
  for (const [page, regions] of Object.entries(await part(context))) {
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
  const release = once(() => openRelease(values.release));
  if (values.release !== RELEASE) await release();

  // The parts are slow and independent, so one that fails does not stop the others.
  const failed: string[] = [];
  for (const name of positionals.length > 0 ? positionals : NAMES) {
    const start = performance.now();
    try {
      await refresh(name, { release, scale });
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
