// Runs a suite's wasm and portable rivals in Chromium, Firefox or Bun.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { ask } from '../../ts/tools/build/jobs.ts';
import type { Job, Update } from '../job.ts';
import { paperAssets } from '../papers/node.ts';
import type { Environment, Place } from '../report/report.ts';
import type { Baseline } from './baseline.ts';
import { CHROMIUM, FIREFOX, type SystemBrowser } from './browsers.ts';
import { findBun } from './bun.ts';
import { progressLine } from './command.ts';
import { libraryVersions, nodeEnvironment, ROOT } from './environment.ts';
import { bundle, type Files, serveFiles } from './files.ts';

export type EngineName = Exclude<Place, 'node'>;

interface Listener {
  /** Takes an Update as JSON. */
  hear(line: string): void;
  fail(error: Error): void;
}

interface Running {
  version(): string | undefined;
  stop(): Promise<void>;
}

interface Engine {
  readonly name: string;
  /** The source of a function that passes a line to the listener. */
  readonly send: string;
  /** The script is `worker.js`. */
  start(files: Files, listener: Listener): Promise<Running>;
}

const PATIENCE_SECONDS = 120;

const PAGE = `<!doctype html><script>
  new Worker('worker.js', { type: 'module' }).onerror = ({ message }) =>
    fetch('update', { method: 'POST', body: JSON.stringify({ type: 'error', message }) });
</script>`;

function browserEngine(browser: SystemBrowser): Engine {
  async function start(files: Files, { hear, fail }: Listener): Promise<Running> {
    if (!browser.isInstalled()) {
      throw new Error(`${browser.name} was not found. Debian has it in ${browser.packages}.`);
    }
    let userAgent = '';
    const site = await serveFiles({ ...files, 'index.html': PAGE }, (request) => {
      userAgent = request.headers['user-agent'] ?? '';
      return text(request).then(hear).catch(fail);
    });
    site.server.unref();
    const close = await browser.open(site.url);
    return {
      version: () => /(?:Chrome|Firefox)\/(\d+)/.exec(userAgent)?.[1],
      stop: () => close().finally(site.close),
    };
  }
  return { name: browser.name, send: `(body) => fetch('update', { method: 'POST', body })`, start };
}

const BUN: Engine = {
  name: 'Bun',
  send: 'console.log',
  async start(files, { hear, fail }) {
    const program = await findBun();
    const env = { ...process.env, DO_NOT_TRACK: '1', BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0' };
    const child = spawn(program, ['--no-install', '-'], {
      env,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    await once(child, 'spawn');
    child.on('close', () => fail(new Error('Bun ended without an answer.')));
    child.stdin.on('error', fail).end(files['worker.js']);
    createInterface({ input: child.stdout }).on('line', hear);
    return { version: () => ask(program, '--version'), stop: async () => void child.kill() };
  },
};

const ENGINES: Record<EngineName, Engine> = {
  browser: browserEngine(CHROMIUM),
  firefox: browserEngine(FIREFOX),
  bun: BUN,
};

/** Every engine gets the copy for the web, so Bun does not load the addon. */
async function scriptFor(job: Job, { send }: Engine, baseline?: Baseline): Promise<string> {
  const other = `import { getCurve } from 'binary-curves';
    import * as ecdsa from 'binary-curves/ecdsa';
    import * as hpke from 'binary-curves/hpke';
    globalThis.baseline = { commit: ${JSON.stringify(baseline?.commit)}, getCurve, ecdsa, hpke };`;
  const main = `import { runJob } from './bench/engine.ts';
    runJob(${JSON.stringify(job)}, (update) => (${send})(JSON.stringify(update)), globalThis.baseline);`;
  // In a function, since the two bundles use the same short names.
  const prelude = baseline ? `(() => {${await bundle(other, baseline.folder)}})();` : '';
  return prelude + (await bundle(main, ROOT));
}

export async function runInEngine<T>(
  name: EngineName,
  job: Job,
  baseline?: Baseline,
): Promise<Environment & T> {
  const engine = ENGINES[name];
  const files = {
    ...(job.suite === 'papers' && (await paperAssets())),
    'worker.js': await scriptFor(job, engine, baseline),
  };
  const onProgress = progressLine(engine.name);
  let running: Promise<Running> | undefined;
  let timer: NodeJS.Timeout | undefined;
  try {
    const measured = await new Promise<T>((resolve, fail) => {
      const silence = new Error(`${engine.name} fell silent.`);
      timer = setTimeout(fail, 1000 * (10 * job.seconds + PATIENCE_SECONDS), silence);
      function hear(line: string): void {
        timer?.refresh();
        const update: Update<T> = JSON.parse(line);
        if (update.type === 'progress') onProgress(update.fraction, update.activity);
        else if (update.type === 'done') resolve(update.value);
        else fail(new Error(`${engine.name}: ${update.message}`));
      }
      running = engine.start(files, { hear, fail });
      running.catch(fail);
    });
    const runtime = `${engine.name} ${(await running)?.version()}`;
    return { ...nodeEnvironment(), runtime, versions: libraryVersions(), ...measured };
  } finally {
    clearTimeout(timer);
    await (await running)?.stop();
  }
}
