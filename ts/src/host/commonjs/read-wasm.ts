// '#wasm/…' for dist/cjs. It cannot require the ES modules of dist/wasm, and a second copy of them
// would add most of a megabyte to the tarball.

declare const process: {
  getBuiltinModule(name: 'node:fs'): { readFileSync(path: string, encoding: 'latin1'): string };
};

/** The one string in dist/wasm/<name>.js. */
export function readInlineWasm(name: string): string {
  const path = `${(import.meta as { dirname?: string }).dirname}/../wasm/${name}.js`;
  const text = process.getBuiltinModule('node:fs').readFileSync(path, 'latin1');
  return text.slice(text.indexOf("'") + 1, text.lastIndexOf("'"));
}
