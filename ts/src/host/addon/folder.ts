// Where the installed package keeps its addons. This code ships in dist/node and dist/cjs.

declare const process: {
  getBuiltinModule(name: 'node:fs'): { readFileSync(path: string, encoding: 'utf8'): string };
};

function isThisPackage(root: string): boolean {
  // Reading the file costs half a millisecond, which an ordinary install need not pay.
  if (root.replaceAll('\\', '/').endsWith('/node_modules/binary-curves')) return true;
  const text = process.getBuiltinModule('node:fs').readFileSync(`${root}/package.json`, 'utf8');
  return JSON.parse(text).name === 'binary-curves';
}

/** Throws in a user's bundle, which lies in someone else's folder: nothing may be loaded from it. */
export function prebuildsFolder(): string {
  const folder = (import.meta as { dirname?: string }).dirname;
  const root = folder?.match(/^(.*)[\\/]dist[\\/](node|cjs)$/)?.[1];
  if (!root || !isThisPackage(root)) {
    throw new Error('the package has been bundled; mark it as external');
  }
  return `${root}/prebuilds`;
}
