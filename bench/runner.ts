// Times cases in short interleaved rounds, so that a slow spell of the machine hits them all alike.
import { type Case, type CaseInfo, caseName, Unavailable, type Workload } from './case.ts';

/** Microseconds for one operation, over the rounds. */
export interface Timing {
  readonly min: number;
  readonly median: number;
  /** The interquartile range as a share of the median. */
  readonly spread: number;
  readonly rounds: number;
}

export interface Result extends CaseInfo, Timing {}

export interface Skip {
  readonly name: string;
  readonly reason: string;
}

export interface Measurement {
  readonly results: Result[];
  readonly skipped: Skip[];
}

export interface RunOptions {
  /** For warm-up and rounds together. Exceeded only to give each case its fewest rounds. */
  readonly seconds: number;
  readonly onProgress?: (fraction: number, activity: string) => void;
  /** Ends the run early, by throwing the signal's reason. */
  readonly signal?: AbortSignal;
}

interface Runner {
  readonly info: CaseInfo;
  readonly workload: Workload;
  calls: number;
  readonly samples: number[];
}

const ROUND_MS = 2;
const FEWEST_ROUNDS = 5;
const WARM_UP_SHARE = 0.15;
const TICKS_PER_ROUND = 50;
const LONGEST_ROUND_MS = 500;
const LONGEST_TASK_MS = 100;

/** The step of `performance.now()` in milliseconds. Browsers coarsen it, some to 1 ms or more. */
export function clockStep(): number {
  let step = Number.POSITIVE_INFINITY;
  for (let i = 0; i < 5; i++) {
    const start = performance.now();
    let now = start;
    while (now === start) now = performance.now();
    step = Math.min(step, now - start);
  }
  return step;
}

/** Long enough that the clock's step is 2% of a round. */
export function roundLength(step: number): number {
  return Math.min(LONGEST_ROUND_MS, Math.max(ROUND_MS, TICKS_PER_ROUND * step));
}

export function summarise(samples: readonly number[]): Timing {
  const sorted = [...samples].sort((a, b) => a - b);
  const quantile = (q: number): number => {
    const position = q * (sorted.length - 1);
    const below = sorted[Math.floor(position)] as number;
    const above = sorted[Math.ceil(position)] as number;
    return below + (above - below) * (position % 1);
  };
  const median = quantile(0.5);
  const spread = (quantile(0.75) - quantile(0.25)) / median;
  return { min: quantile(0), median, spread, rounds: sorted.length };
}

/** Runs one round, and keeps it only if it was long enough for the clock; else lengthens it. */
async function runRound(runner: Runner, roundMs: number): Promise<void> {
  // Refills the caches, which would otherwise count most against the cases with the most code.
  if (runner.calls > 1) await runner.workload.time(1);
  for (;;) {
    const elapsed = await runner.workload.time(runner.calls);
    if (elapsed >= 0.75 * roundMs) {
      const operations = runner.calls * (runner.workload.operationsPerCall ?? 1);
      runner.samples.push((1000 * elapsed) / operations);
      return;
    }
    runner.calls = Math.ceil(runner.calls * Math.min(8, roundMs / elapsed));
  }
}

/** Lets timers, sockets and the compiler's finished work through between rounds. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Varies which case runs before which, and so whose code and data are in the caches. */
function shuffled<T>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, key: Math.random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

function nameOf(info: CaseInfo): string {
  return caseName(info) + (info.commit ? ` at ${info.commit}` : '');
}

export async function measure(cases: readonly Case[], options: RunOptions): Promise<Measurement> {
  const { onProgress, signal } = options;
  const roundMs = roundLength(clockStep());
  const runners: Runner[] = [];
  const skipped: Skip[] = [];
  let taskStart = performance.now();

  /** A stop arrives as an event, so even one long pass has to let events through. */
  async function heedStop(): Promise<void> {
    if (performance.now() - taskStart > LONGEST_TASK_MS) {
      await nextTask();
      taskStart = performance.now();
    }
    signal?.throwIfAborted();
  }

  /** Another commit may lack a call, and WebKitGTK's WebCrypto fails now and then. */
  function skipOrThrow(info: CaseInfo, error: unknown): void {
    const { name, message } = error as Error;
    const hasRivalFailed = info.kind === 'rival' && name === 'OperationError';
    if (!(error instanceof Unavailable || info.commit || hasRivalFailed)) {
      throw new Error(`${nameOf(info)}: ${message}`, { cause: error });
    }
    skipped.push({ name: nameOf(info), reason: message });
  }

  /** Runs whole passes over the cases, from one share of the time budget to another. */
  async function runPasses(from: number, to: number, fewest: number, activity: string) {
    const budget = 1000 * options.seconds * (to - from);
    const start = performance.now();
    const used = (): number => (performance.now() - start) / budget;
    for (let pass = 0; runners.length > 0 && (pass < fewest || used() < 1); pass++) {
      for (const runner of shuffled(runners)) {
        await heedStop();
        await runRound(runner, roundMs).catch((error) => {
          skipOrThrow(runner.info, error);
          runners.splice(runners.indexOf(runner), 1);
          runner.workload.close?.();
        });
      }
      onProgress?.(from + (to - from) * Math.min(1, used(), (pass + 1) / fewest), activity);
      await nextTask();
      taskStart = performance.now();
    }
  }

  try {
    for (const { prepare, ...info } of cases) {
      await heedStop();
      onProgress?.(0, `checking ${nameOf(info)}`);
      try {
        runners.push({ info, workload: await prepare(), calls: 1, samples: [] });
      } catch (error) {
        skipOrThrow(info, error);
      }
    }
    await runPasses(0, WARM_UP_SHARE, 2, 'warming up');
    for (const runner of runners) runner.samples.length = 0;
    await runPasses(WARM_UP_SHARE, 1, FEWEST_ROUNDS, 'timing');
  } finally {
    for (const { workload } of runners) workload.close?.();
  }
  const results = runners.map(({ info, samples }) => ({ ...info, ...summarise(samples) }));
  return { results, skipped };
}
