// '#wasm/…' for dist/node and dist/cjs.

declare const process: {
  getBuiltinModule(name: 'node:fs'): {
    readFileSync(path: string): { toString(encoding: 'latin1'): string };
  };
};

/**
 * Gives the one string in dist/wasm/<name>.js. It reads the file at once, since wasm must still take
 * over when the process can no longer open files.
 *
 * Bun's bundler has Node's conditions, so it takes dist/node too. It gives `fromBundle` a `require`,
 * which an ES module otherwise has only as a global of the REPL.
 */
export function readInlineWasm(name: string, fromBundle: (() => string) | false): () => string {
  if (fromBundle && !('require' in globalThis)) return fromBundle;
  const path = `${(import.meta as { dirname?: string }).dirname}/../wasm/${name}.js`;
  const file = process.getBuiltinModule('node:fs').readFileSync(path);
  return () => file.toString('latin1').split("'")[1] as string;
}
