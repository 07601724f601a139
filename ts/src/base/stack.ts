// A call that runs out of stack must throw the engine's RangeError, and do nothing worse.

/**
 * Gives a function that has the engine push this many words, or throw. It guards code that would
 * kill the process in place of throwing: a native function, or V8 compiling a regular expression.
 */
export function stackCheck(words: number): () => void {
  let padding: number[] | undefined;
  return () => {
    padding ??= new Array(words).fill(0);
    Reflect.apply(Function.prototype, undefined, padding);
  };
}

/**
 * Call it before any regular expression runs. V8 compiles one at first use, and again later, and
 * Node 26's wants over 32 KiB to do so.
 */
export const reserveStackForPatterns = /* @__PURE__ */ stackCheck(8192);

/** For a `catch` that would take a full stack for a missing addon or module. */
export function rethrowStackOverflow(error: unknown): void {
  if (`${error}`.includes('call stack')) throw error;
}
