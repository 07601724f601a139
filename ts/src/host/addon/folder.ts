// Where the installed package keeps its addons. It has no regular expression: V8 aborts if it must
// compile one on a full stack.

declare const process: {
  getBuiltinModule(name: 'node:fs'): { readFileSync(path: string, encoding: 'utf8'): string };
};

/** The folders in which this code ships. */
const HOMES = ['/dist/node', '/dist/cjs', '/dist/lib/host/addon'];

function isThisPackage(root: string): boolean {
  // Reading the file costs half a millisecond, which an ordinary install need not pay.
  if (root.replaceAll('\\', '/').endsWith('/node_modules/binary-curves')) return true;
  const text = process.getBuiltinModule('node:fs').readFileSync(`${root}/package.json`, 'utf8');
  return JSON.parse(text).name === 'binary-curves';
}

/** Throws in a user's bundle, which lies in someone else's folder: nothing may be loaded from it. */
export function prebuildsFolder(): string {
  const folder = (import.meta as { dirname?: string }).dirname ?? '';
  const home = HOMES.find((ending) => folder.replaceAll('\\', '/').endsWith(ending));
  const root = home && folder.slice(0, -home.length);
  if (!root || !isThisPackage(root)) {
    throw new Error('the package has been bundled; mark it as external');
  }
  return `${root}/prebuilds`;
}
