// The fixed-against-random timing test. It runs in Node and in a browser.
import type { Curve } from 'binary-curves';
import type { RunOptions } from '../runner.ts';
import { figure, type Table } from '../table.ts';
import { CONTROL_LEAK, withLeak } from './control.ts';
import { coreOperations, keyTextOperations } from './operations.ts';
import { type Operation, sample } from './sample.ts';
import { compare, quantile, THRESHOLD } from './welch.ts';

export interface LeakageResult {
  readonly curve: string;
  readonly backend: string;
  readonly operation: string;
  readonly isControl: boolean;
  readonly calls: number;
  /** In microseconds, as is `resolution`. */
  readonly median: number;
  readonly resolution: number;
  readonly t: number;
}

export interface Leakage {
  readonly results: LeakageResult[];
}

/** Text is read and written by the same code on every backend, so the first stands for all. */
function rowsOf(anyBackend: Curve) {
  return anyBackend.backends().flatMap((backend, i) => {
    const curve = anyBackend.withBackend(backend);
    const operations = { ...coreOperations(curve), ...(i === 0 && keyTextOperations(curve)) };
    return Object.entries(operations).map(([name, operation]) => ({ curve, name, operation }));
  });
}

/** The seconds are for each row. */
export async function measureLeakage(
  curves: readonly Curve[],
  { seconds, onProgress }: RunOptions,
): Promise<Leakage> {
  const rows = curves.flatMap(rowsOf);
  const results: LeakageResult[] = [];
  const medians = new Map<Operation, number>();
  for (const { curve, name, operation } of rows) {
    onProgress?.(results.length / rows.length, `${curve.name}/${name}/${curve.backend()}`);
    await new Promise((resolve) => setTimeout(resolve));
    const isControl = name === 'control';
    const timed = isControl ? withLeak(operation, medians.get(operation) ?? 0) : operation;
    const { fixed, random } = sample(curve, timed, seconds);
    const median = quantile(random, 0.5);
    medians.set(operation, median);
    results.push({
      curve: curve.name,
      backend: curve.backend(),
      operation: name,
      isControl,
      calls: fixed.length + random.length,
      median,
      ...compare(fixed, random),
    });
  }
  return { results };
}

function isFlagged({ t }: LeakageResult): boolean {
  return t > THRESHOLD;
}

/** Whether every control was flagged, and nothing else. */
export function leakagePassed(results: readonly LeakageResult[]): boolean {
  return results.length > 0 && results.every((result) => isFlagged(result) === result.isControl);
}

function verdict(result: LeakageResult): string {
  if (result.isControl) return isFlagged(result) ? 'flagged, as it must be' : 'MISSED: run longer';
  return isFlagged(result) ? 'FLAGGED' : 'no difference found';
}

export function leakageTable(results: readonly LeakageResult[]): Table {
  return {
    title: "Timing leakage: the secret key 1 against random keys, by Welch's t",
    columns: ['Curve', 'Backend', 'Operation', 'Verdict', 'Calls', 'µs', 'Resolves µs', 'abs(t)'],
    labelColumns: 4,
    rows: results.map((result) => [
      result.curve,
      result.backend,
      result.operation,
      verdict(result),
      String(result.calls),
      figure(result.median),
      figure(result.resolution),
      result.t.toFixed(1),
    ]),
    notes: [
      `A row is flagged above ${THRESHOLD}. A difference smaller than "Resolves" can go unseen.`,
      `The control is a shared secret plus about ${100 * CONTROL_LEAK}% of work that grows with the key's weight.`,
    ],
  };
}
