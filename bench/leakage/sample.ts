// Times an operation on one fixed secret key and on random ones, in random order.
import type { Curve } from 'binary-curves';

/** Gives the call to time, so that making its input from the key is left out. */
export type Operation = (secretKey: Uint8Array) => () => unknown;

/** In microseconds. */
export interface Timings {
  readonly fixed: number[];
  readonly random: number[];
}

const ROUND_CALLS = 64;
const WARM_UP_FRACTION = 0.15;

/** Holds the latest result, so that no compiler can drop the call that made it. */
export let sink: unknown;

/** The fixed key is 1: as unlike a random key as any, in length, weight and digits. */
function runRound(curve: Curve, operation: Operation, timings: Timings): void {
  const one = new Uint8Array(curve.lengths.secretKey).fill(1, -1);
  const coins = crypto.getRandomValues(new Uint8Array(ROUND_CALLS)).map((byte) => byte & 1);
  // Both kinds of key are made and stored alike, so that only their values differ.
  const calls = Array.from(coins, (isFixed) => {
    const key = curve.utils.randomSecretKey();
    key.set(isFixed ? one : key);
    return operation(key);
  });
  const times = calls.map((call) => {
    const start = performance.now();
    sink = call();
    return performance.now() - start;
  });
  times.forEach((time, i) => {
    (coins[i] ? timings.fixed : timings.random).push(1000 * time);
  });
}

function runFor(curve: Curve, operation: Operation, seconds: number): Timings {
  const timings: Timings = { fixed: [], random: [] };
  const end = performance.now() + 1000 * seconds;
  do runRound(curve, operation, timings);
  while (performance.now() < end);
  return timings;
}

export function sample(curve: Curve, operation: Operation, seconds: number): Timings {
  runFor(curve, operation, WARM_UP_FRACTION * seconds);
  return runFor(curve, operation, (1 - WARM_UP_FRACTION) * seconds);
}
