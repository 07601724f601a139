// A request to measure, in the form that Node and a Worker both take.
import { type CaseInfo, caseName } from './case.ts';

export interface Job {
  readonly suite: 'speed' | 'ratios' | 'papers' | 'leakage';
  readonly curves: readonly string[];
  /** A regular expression that a case's name must match, in any letter case. */
  readonly filter?: string | undefined;
  readonly seconds: number;
}

export type OnProgress = (fraction: number, activity: string) => void;

/** What the Worker posts, and what the server streams as lines of JSON. */
export type Update<T> =
  | { readonly type: 'progress'; readonly fraction: number; readonly activity: string }
  | { readonly type: 'done'; readonly value: T }
  | { readonly type: 'error'; readonly message: string };

export function matching<T extends CaseInfo>(cases: readonly T[], filter = ''): T[] {
  const pattern = new RegExp(filter, 'i');
  return cases.filter((info) => pattern.test(caseName(info)));
}
