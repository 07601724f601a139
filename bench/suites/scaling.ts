// How getSharedSecrets scales: with the size of the batch, with workers, and on the thread pool.

import { join } from 'node:path';
import { getCurve } from 'binary-curves';
import { build } from 'esbuild';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { BATCH_SIZE } from '../cases/schemes.ts';
import { curveLabel } from '../curves.ts';
import { progressLine } from '../node/command.ts';
import { nodeEnvironment, ROOT } from '../node/environment.ts';
import { describe, rowsOf } from '../report/report.ts';
import { measure } from '../runner.ts';
import { figure } from '../table.ts';
import { asyncBatchCases, asyncBatchTable } from './async-batches.ts';
import type { BatchCost, Throughput } from './scaling-probe.ts';
import type { Findings, Options } from './suite.ts';

const SIZES = [BATCH_SIZE, 1000, 10_000, 100_000];

export async function scaling({ curves, filter = '', seconds = 1 }: Options): Promise<Findings> {
  // Plain JavaScript, so that no TypeScript loader shares the probe's memory or its threads.
  const outfile = join(ROOT, 'build/bench/scaling-probe.mjs');
  const entryPoints = [join(ROOT, 'bench/suites/scaling-probe.ts')];
  await build({
    entryPoints,
    outfile,
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
  });

  const isChosen = (name: string): boolean => new RegExp(filter, 'i').test(name);
  const subjects = curves
    .flatMap((curve) =>
      [...new Set([getCurve(curve).backend(), 'wasm-simd'])].map((backend) => ({ curve, backend })),
    )
    .filter(({ curve, backend }) => isChosen(`${curve}/batch/${backend}`));
  const onProgress = progressLine('Node');
  let finished = 0;
  async function probe<T>(curve: string, backend: string, task: number | 'workers'): Promise<T> {
    onProgress(finished++ / (subjects.length * (SIZES.length + 1)), `${curve} ${backend} ${task}`);
    const args = ['--expose-gc', outfile, curve, backend, String(seconds), String(task)];
    return JSON.parse((await runToEnd(process.execPath, args)).stdout);
  }

  const results = [];
  for (const { curve, backend } of subjects) {
    const batches = [];
    for (const size of SIZES)
      batches.push({ size, ...(await probe<BatchCost>(curve, backend, size)) });
    const [oneWorker, twoWorkers] = await probe<Throughput>(curve, backend, 'workers');
    results.push({ curve, backend, batches, oneWorker, twoWorkers });
  }

  const environment = nodeEnvironment();
  const pooled = curves
    .filter((curve) => isChosen(`${curve}/async/${getCurve(curve).backend()}`))
    .flatMap(asyncBatchCases);
  const measured = await measure(pooled, {
    seconds: 2 * seconds * pooled.length,
    onProgress: progressLine('Thread pool'),
  });
  const rows = rowsOf({ node: { ...environment, ...measured } });

  const sizeTable = {
    title: 'Batch size: linear growth keeps the figures for one pair level',
    columns: [
      'curve',
      'backend',
      'pairs',
      'mean µs a pair',
      'bytes kept a secret',
      'resident growth MiB',
    ],
    labelColumns: 2,
    rows: results.flatMap(({ curve, backend, batches }) =>
      batches.map(({ size, microsecondsPerPair, bytesPerSecret, residentMiB }) => [
        curveLabel(curve),
        backend,
        size.toLocaleString('en'),
        figure(microsecondsPerPair),
        bytesPerSecret.toFixed(0),
        residentMiB.toFixed(1),
      ]),
    ),
  };
  const workerTable = {
    title: `Worker threads: secrets a second in batches of ${BATCH_SIZE}`,
    columns: ['curve', 'backend', 'one worker', 'two workers', 'ratio'],
    labelColumns: 2,
    rows: results.map(({ curve, backend, oneWorker, twoWorkers }) => [
      curveLabel(curve),
      backend,
      figure(oneWorker),
      figure(twoWorkers),
      `${figure(twoWorkers / oneWorker)}×`,
    ]),
  };
  return {
    data: { ...environment, results, asyncBatches: measured.results },
    tables: [sizeTable, workerTable, asyncBatchTable(rows)],
    notes: [`${describe(environment)}.`],
  };
}
