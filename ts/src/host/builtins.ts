// Node's own modules, which Bun, Deno and workerd with nodejs_compat have too. They are asked for at
// run time, so that no bundler sees an import.
import { rethrowStackOverflow } from '../base/stack.ts';

interface Host {
  process?: { getBuiltinModule?(name: string): unknown };
}

/** `Module` declares what the caller uses of it. */
export function nodeBuiltin<Module>(name: `node:${string}`): Module | undefined {
  try {
    return (globalThis as Host).process?.getBuiltinModule?.(name) as Module | undefined;
  } catch (error) {
    // Next.js's edge runtime has the function, but only as a stub that throws.
    rethrowStackOverflow(error);
    return undefined;
  }
}
