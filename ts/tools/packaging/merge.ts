// Node's module loader spends about half a millisecond on each file, and an entry has dozens. It also
// takes milliseconds to read every curve's inlined wasm, which a curve's own entry must not pay for.
import { CURVE_ENTRIES } from './entries.ts';
import { lazyWasm } from './lazy-wasm.ts';
import {
  bundle,
  isWasm,
  leaveOutWasm,
  type Modules,
  pathOf,
  specifier,
  wasmSource,
  withWasm,
} from './modules.ts';

const CORE = 'core.js';
const ROOT_ENTRY = 'index.js';
const CURVE_EXPORTS = 'curve/generated/curves.js';

/**
 * A file tracer decides what a deployment keeps. This never runs, and is the one way to name the
 * addons' folder that Turbopack's tracer, Next's and Vercel's all follow and no bundler trips on.
 */
const FOR_TRACERS = {
  inCore: "export const forTracers = () => import('./traced.cjs');\n",
  file: "module.exports = require('node:path').join(__dirname, '../../prebuilds');\n",
};

function reExport(path: string, from: string, names: readonly string[] = []): string {
  return `export { ${names.join(', ')} } from '${specifier(path, from)}';\n`;
}

/** The modules that the root entry imports, but for those that lead to wasm. */
async function coreModules(modules: Modules): Promise<string[]> {
  const { metafile } = await bundle(modules, {
    entryPoints: [ROOT_ENTRY],
    leaveOut: leaveOutWasm,
  });
  const holdsWasm = (input: string, seen = new Set([input])): boolean =>
    (metafile.inputs[input]?.imports ?? []).some(
      ({ path }) => isWasm(path) || (!seen.has(path) && holdsWasm(path, seen.add(path))),
    );
  return Object.keys(metafile.inputs)
    .filter((input) => !holdsWasm(input))
    .map(pathOf);
}

async function exportsOf(modules: Modules, paths: string[]): Promise<Map<string, string[]>> {
  const { metafile } = await bundle(modules, {
    entryPoints: paths,
    leaveOut: leaveOutWasm,
  });
  const outputs = Object.values(metafile.outputs);
  return new Map(outputs.map(({ entryPoint, exports }) => [pathOf(entryPoint), exports]));
}

/**
 * Moves what all curves share into core.js. The root entry and each curve's entry become one more
 * file, with their wasm. Re-exports stay in the modules' places.
 */
export async function mergeForNode(source: Modules): Promise<Modules> {
  const core = await coreModules(source);
  const exports = await exportsOf(source, [...core, CURVE_EXPORTS]);

  const modules = new Map(source);
  let gathered = '';
  for (const [i, path] of core.entries()) {
    // Two modules may export one name, so in core.js each name has its module's number.
    const names = exports.get(path) ?? [];
    const numbered = names.map((name) => `${name} as ${name}$${i}`);
    const restored = names.map((name) => `${name}$${i} as ${name}`);
    gathered += reExport(CORE, path, numbered);
    modules.set(path, reExport(path, CORE, restored));
  }
  const { outputs: merged } = await bundle(new Map(source).set(CORE, gathered), {
    entryPoints: [CORE],
    // Less to parse. Names stay, and lines stay short, since Node prints both with an error.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 100,
  });

  const { outputs: root } = await bundle(withWasm(modules, lazyWasm), {
    entryPoints: [ROOT_ENTRY],
    leaveOut: (path) => (path === CORE ? `./${CORE}` : undefined),
  });
  const { outputs: curves } = await bundle(withWasm(modules, wasmSource), {
    entryPoints: [...CURVE_ENTRIES].map(([name, path]) => ({ in: path, out: `entries/${name}` })),
    leaveOut: (path) => (path === CORE ? `../${CORE}` : undefined),
  });
  modules.set(CURVE_EXPORTS, reExport(CURVE_EXPORTS, ROOT_ENTRY, exports.get(CURVE_EXPORTS)));
  modules.set(CORE, merged.get(CORE) + FOR_TRACERS.inCore).set('traced.cjs', FOR_TRACERS.file);
  return new Map([...modules, ...root, ...curves]);
}
