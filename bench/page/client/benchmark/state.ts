// All that the benchmark section knows.
import type { Report, Run, Side } from '../../../report/report.ts';
import type { Choice } from './choices.ts';

export type Runs = Pick<Report, Side>;

/** What one run has measured so far. */
export interface Figures {
  readonly runs: Runs;
  /** The steps that it has not finished. */
  readonly missing: readonly string[];
  /** Whether another run has begun since. */
  readonly isOld?: boolean;
}

/** Node's half of a report that the visitor picked. */
export interface SavedRun {
  readonly name: string;
  readonly suite: string;
  readonly run: Run;
}

export type Activity =
  | { readonly phase: 'idle' | 'done' | 'stopped' }
  | {
      readonly phase: 'running';
      readonly step: string;
      readonly fraction: number;
      readonly controller: AbortController;
    }
  | { readonly phase: 'failed'; readonly title: string; readonly detail: string };

export interface BenchmarkState {
  readonly choice: Choice;
  readonly activity: Activity;
  /** Each choice keeps its own figures, and only the current choice's are shown. */
  readonly measured: ReadonlyMap<Choice, Figures>;
  /** Newest first. Each choice shows the first that has something for it. */
  readonly files: readonly SavedRun[];
  /** The title of the last tab picked, which the current figures may lack. */
  readonly tab: string;
}
