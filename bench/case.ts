// What a benchmark case is. Shared by Node and the browser, so it imports from neither.

/** Whose code runs: our C core alone, our addon, our wasm, or another library. */
export type Kind = 'core' | 'native' | 'wasm' | 'rival';

export interface CaseInfo {
  /** 'gls254', 'sect283k1', 'x25519'. */
  readonly curve: string;
  /** 'keygen', 'shared-secret', or the name of a paper's method. */
  readonly operation: string;
  /** One of our backends, or a rival library. */
  readonly implementation: string;
  readonly kind: Kind;
  /** For our code as another commit has it. */
  readonly commit?: string | undefined;
  /** How this case differs from those that it is compared with. Printed under its table. */
  readonly note?: string;
}

export interface Case extends CaseInfo {
  /** Makes the inputs and checks the operation's result on them. Throws if it is wrong. */
  prepare(): Workload | Promise<Workload>;
}

export interface Workload {
  /** Makes `calls` calls and returns the milliseconds that they took. */
  time(calls: number): number | Promise<number>;
  /** Times are divided by this: the size of a batch. Default 1. */
  readonly operationsPerCall?: number;
  close?(): void;
}

/** Thrown by `prepare` when a case cannot run here. It is reported as a skip, not a failure. */
export class Unavailable extends Error {}

export function caseName({ curve, operation, implementation }: CaseInfo): string {
  return `${curve}/${operation}/${implementation}`;
}

/** Holds the latest result, so that no compiler can drop the call that made it. */
export let sink: unknown;

/** Times `operation`, going round `inputs`. A call that gives a promise is awaited before the next. */
export function cycle<T>(inputs: readonly T[], operation: (input: T) => unknown): Workload {
  let next = 0;
  return {
    async time(calls) {
      const start = performance.now();
      for (let i = 0; i < calls; i++) {
        sink = operation(inputs[next++ % inputs.length] as T);
        if (sink instanceof Promise) await sink;
      }
      return performance.now() - start;
    },
  };
}

export function check(condition: boolean, failure: string): asserts condition {
  if (!condition) throw new Error(failure);
}

/** All-zero bytes never pass: they are what two failed calls would agree on. */
export function checkEqual(actual: Uint8Array, expected: Uint8Array, what: string): void {
  const same = actual.length === expected.length && actual.every((b, i) => b === expected[i]);
  check(same && actual.some((b) => b !== 0), `wrong ${what}`);
}
