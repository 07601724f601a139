// An operation with a known leak, which a run must flag for its other rows to mean anything.
import type { Operation } from './sample.ts';

/** How much longer the control takes on a random key than on the fixed one. */
export const CONTROL_LEAK = 0.1;

let state = 1;

function spin(steps: number): void {
  for (let i = 0; i < steps; i++) state = (Math.imul(state, 1103515245) + 12345) & 0x3fffffff;
}

function microsecondsPerStep(): number {
  const steps = 1_000_000;
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    spin(steps);
    return performance.now() - start;
  });
  return (1000 * Math.min(...times)) / steps;
}

/** Adds work for each set bit of the key, as double-and-add does. */
export function withLeak(operation: Operation, microseconds: number): Operation {
  const stepsPerCall = (CONTROL_LEAK * microseconds) / microsecondsPerStep();
  return (secretKey) => {
    let weight = 0;
    for (const byte of secretKey) {
      for (let bit = 0; bit < 8; bit++) weight += (byte >> bit) & 1;
    }
    const call = operation(secretKey);
    return () => {
      spin(Math.round((stepsPerCall * weight) / (4 * secretKey.length)));
      return call();
    };
  };
}
