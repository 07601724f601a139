import * as node from 'node:crypto';
import * as compat from 'binary-curves/node-compat';
import { expect, onTestFinished, vi } from 'vitest';

export function observe(action: () => unknown) {
  try {
    return action();
  } catch ({ name, code }) {
    return { name, code };
  }
}

/** The result of `action`, or its error's class and code, which both libraries must agree on. */
export function expectSame(action: (library: typeof node) => unknown): unknown {
  const expected = observe(() => action(node));
  expect(observe(() => action(compat))).toEqual(expected);
  return expected;
}

/** For the rest of the test the package finds no module of Node, as in a browser. */
export function hideBuiltins(): void {
  const spy = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  onTestFinished(() => spy.mockRestore());
}
