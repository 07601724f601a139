import { wrongArgument } from './errors.ts';

export type Callback<Results extends unknown[]> = (
  error: Error | null,
  ...results: Results
) => void;

export function checkCallback(callback: unknown): void {
  if (typeof callback !== 'function') throw wrongArgument('callback', 'of type function');
}

/**
 * Gives the result of `work`, or passes it or the error to `callback` later. The work is done at once
 * either way: it takes less time than a trip to the thread pool.
 */
export function deliver<Result>(
  callback: Callback<[Result]> | undefined,
  work: () => Result,
): Result | undefined {
  if (callback === undefined) return work();
  checkCallback(callback);
  try {
    const result = work();
    setTimeout(() => callback(null, result));
  } catch (error) {
    setTimeout(() => (callback as Callback<[]>)(error as Error));
  }
  return undefined;
}
