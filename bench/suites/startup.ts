// From import to first shared secret, each sample in a new Node process or a new browser context.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { x25519 } from '@noble/curves/ed25519.js';
import { writeIfChanged } from '../../ts/tools/build/paths.ts';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { type Case, type CaseInfo, checkEqual } from '../case.ts';
import { type Library, THIS_BUILD } from '../cases/ours.ts';
import { curveLabel } from '../curves.ts';
import { matching } from '../job.ts';
import { launchChromium, QUIET_FLAGS } from '../node/chromium.ts';
import { progressLine } from '../node/command.ts';
import { libraryVersions, nodeEnvironment, ROOT } from '../node/environment.ts';
import { bundle, serveFiles } from '../node/files.ts';
import { comparisons, comparisonTable } from '../report/comparison.ts';
import { findRow, type Row, type Run, rowsOf } from '../report/report.ts';
import { measure } from '../runner.ts';
import { figure, type Table } from '../table.ts';
import { type Findings, type Options, type Runs, runEverywhere, runNotes } from './suite.ts';

interface Contender extends Omit<CaseInfo, 'operation'> {
  /** The checkout from which `from` is resolved. */
  readonly folder: string;
  /** The module that holds `name`. */
  readonly from: string;
  readonly name: string;
  /** Statements that use `library` and `peer` to set `publicKey` and `secret`. */
  readonly exchange: string;
  readonly nodeFlags?: readonly string[];
}

type Build = Library & { readonly folder: string };

type Sample = [milliseconds: number, publicKey: number[], secret: number[]];

/** Node's first import of any file takes some milliseconds, which a program's own file has paid. */
const EMPTY_MODULE = join(ROOT, 'build/bench/empty.mjs');
/** Chromium is still opening a window when its page has loaded. */
const SETTLE_MS = 800;
/** A sample there takes most of a second. */
const CHROMIUM_TIME_FACTOR = 3;

const SODIUM: Contender = {
  curve: 'x25519',
  implementation: 'libsodium',
  kind: 'rival',
  folder: ROOT,
  from: 'libsodium-wrappers',
  name: 'default',
  exchange: `await library.ready;
    const secretKey = crypto.getRandomValues(new Uint8Array(32));
    const publicKey = library.crypto_scalarmult_base(secretKey);
    const secret = library.crypto_scalarmult(secretKey, peer);`,
};

function buildsOf({ baseline }: Options): Build[] {
  return [{ ...THIS_BUILD, folder: ROOT }, ...(baseline ? [baseline] : [])];
}

function ours(
  { folder, commit }: Build,
  curve: string,
  implementation: string,
  from: string,
): Contender {
  const kind = implementation.startsWith('native') ? 'native' : 'wasm';
  const exchange = `const { secretKey, publicKey } = library.keygen();
    const secret = library.getSharedSecret(secretKey, peer);`;
  const nodeFlags = kind === 'wasm' ? ['--no-addons'] : [];
  return { curve, implementation, kind, commit, folder, from, name: curve, exchange, nodeFlags };
}

/** The source of an expression that gives a promise of a Sample. */
function probe({ name, exchange }: Contender, from: string, peer: Uint8Array): string {
  return `(async () => {
    const peer = new Uint8Array([${peer}]);
    const start = performance.now();
    const { ${name}: library } = await import('${from}');
    ${exchange}
    return [performance.now() - start, [...publicKey], [...secret]];
  })()`;
}

function caseOf(contender: Contender, takeSample: (peer: Uint8Array) => Promise<Sample>): Case {
  const { curve, implementation, kind, commit } = contender;
  const scheme = kind === 'rival' ? x25519 : THIS_BUILD.getCurve(curve);
  async function time(calls: number): Promise<number> {
    let total = 0;
    for (let i = 0; i < calls; i++) {
      const peer = scheme.keygen();
      const [milliseconds, publicKey, secret] = await takeSample(peer.publicKey);
      const expected = scheme.getSharedSecret(peer.secretKey, Uint8Array.from(publicKey));
      checkEqual(Uint8Array.from(secret), expected, `first secret from ${implementation}`);
      total += milliseconds;
    }
    return total;
  }
  const operation = 'first-secret';
  return { curve, implementation, kind, commit, operation, prepare: () => ({ time }) };
}

function inNode(options: Options): Promise<Runs> {
  const { curves, filter, seconds = 8 } = options;
  writeIfChanged(EMPTY_MODULE, '');
  const contenders = buildsOf(options).flatMap((build) =>
    curves.flatMap((curve) => {
      const backend = build.getCurve(curve).backend();
      return [
        ...[...new Set([backend, 'wasm-simd'])].map((name) =>
          ours(build, curve, name, `binary-curves/${curve}`),
        ),
        ours(build, curve, `${backend}, from the root`, 'binary-curves'),
      ];
    }),
  );
  const cases = [...contenders, SODIUM].map((contender) =>
    caseOf(contender, async (peer) => {
      const { from, folder: cwd, nodeFlags = [] } = contender;
      const script = `import "${pathToFileURL(EMPTY_MODULE)}";
        console.log(JSON.stringify(await ${probe(contender, from, peer)}))`;
      const args = [...nodeFlags, '--input-type=module', '--eval', script];
      return JSON.parse((await runToEnd(process.execPath, args, { cwd })).stdout);
    }),
  );
  return runEverywhere('speed', cases, { curves, filter, seconds });
}

async function inChromium(options: Options): Promise<Run> {
  const { curves, filter, seconds = 8 } = options;
  const contenders = [
    ...buildsOf(options).flatMap((build) =>
      curves.map((curve) => ours(build, curve, 'wasm-simd', 'binary-curves')),
    ),
    SODIUM,
  ];
  const files: Record<string, string> = { 'index.html': '<!doctype html>' };
  for (const [i, { name, from, folder }] of contenders.entries()) {
    files[`${i}.js`] = await bundle(`export { ${name} } from '${from}';`, folder);
  }
  const browser = await launchChromium(QUIET_FLAGS);
  const { url, close } = await serveFiles(files);
  try {
    const cases = contenders.map((contender, i) =>
      caseOf(contender, async (peer) => {
        const page = await browser.newPage();
        await page.goto(url);
        await page.waitForTimeout(SETTLE_MS);
        const source = probe(contender, `${url}${i}.js`, peer);
        return page.evaluate<Sample>(source).finally(() => page.close());
      }),
    );
    const measured = await measure(matching(cases, filter), {
      seconds: CHROMIUM_TIME_FACTOR * seconds,
      onProgress: progressLine('Chromium'),
    });
    const runtime = `Chromium ${browser.version()}`;
    return { ...nodeEnvironment(), runtime, versions: libraryVersions(), ...measured };
  } finally {
    await Promise.all([browser.close(), close()]);
  }
}

function startupTable(rows: readonly Row[]): Table {
  const current = rows.filter(({ commit }) => !commit);
  return {
    title: 'From import to first shared secret, key generation included',
    columns: ['curve', 'implementation', 'runtime', 'min ms', 'median ms', '× sodium'],
    labelColumns: 3,
    rows: current.map(({ curve, implementation, kind, side, runtime, min, median }) => {
      const rival = kind === 'rival' ? undefined : findRow(current, { side, kind: 'rival' });
      const times = [min / 1000, median / 1000, ...(rival ? [rival.min / min] : [])];
      return [curveLabel(curve), implementation, runtime, ...times.map(figure)];
    }),
    notes: [
      'Node imports the curve’s own entry, unless the row says “from the root”.',
      'A browser fetches one minified bundle over loopback, with an empty cache.',
    ],
  };
}

export async function startup(options: Options): Promise<Findings> {
  const browser = options.browser && (await inChromium(options));
  const runs = { ...(await inNode(options)), ...(browser && { browser }) };
  const rows = rowsOf(runs);
  return {
    data: { ...runs, comparisons: comparisons(rows) },
    tables: [startupTable(rows), comparisonTable(rows)],
    notes: runNotes(runs),
  };
}
