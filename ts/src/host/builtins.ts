// Node's own modules, which Bun, Deno and workerd with nodejs_compat have too. They are asked for at
// run time, so that no bundler sees an import.

interface Host {
  process?: { getBuiltinModule?(name: string): unknown };
}

/** `Module` declares what the caller uses of it. */
export function nodeBuiltin<Module>(name: `node:${string}`): Module | undefined {
  return (globalThis as Host).process?.getBuiltinModule?.(name) as Module | undefined;
}
