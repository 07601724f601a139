// Runs the speed suite's wasm and portable rivals in Chromium, Firefox or Bun.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { build, type Plugin } from 'esbuild';
import { ask } from '../../ts/tools/build/jobs.ts';
import { ISOLATION, serve } from '../../ts/tools/system/loopback.ts';
import type { Job, Update } from '../job.ts';
import type { Place, Run } from '../report/report.ts';
import type { Measurement } from '../runner.ts';
import type { Baseline } from './baseline.ts';
import { CHROMIUM, FIREFOX, type SystemBrowser } from './browsers.ts';
import { findBun } from './bun.ts';
import { progressLine } from './command.ts';
import { libraryVersions, nodeEnvironment, ROOT } from './environment.ts';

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
  start(script: string, listener: Listener): Promise<Running>;
}

const PATIENCE_SECONDS = 120;

const PAGE = `<!doctype html><script>
  new Worker('worker.js', { type: 'module' }).onerror = ({ message }) =>
    fetch('update', { method: 'POST', body: JSON.stringify({ type: 'error', message }) });
</script>`;

function browserEngine(browser: SystemBrowser): Engine {
  async function start(script: string, { hear, fail }: Listener): Promise<Running> {
    if (!browser.isInstalled()) {
      throw new Error(`${browser.name} was not found. Debian has it in ${browser.packages}.`);
    }
    let userAgent = '';
    const site = await serve((request, response) => {
      userAgent = request.headers['user-agent'] ?? userAgent;
      if (request.method === 'POST') {
        text(request)
          .then(hear)
          .catch(fail)
          .finally(() => response.end());
      } else {
        const [type, body] = request.url === '/worker.js' ? ['javascript', script] : ['html', PAGE];
        response.writeHead(200, { ...ISOLATION, 'content-type': `text/${type}` }).end(body);
      }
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
  async start(script, { hear, fail }) {
    const program = await findBun();
    const env = { ...process.env, DO_NOT_TRACK: '1', BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0' };
    const child = spawn(program, ['--no-install', '-'], {
      env,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    await once(child, 'spawn');
    child.on('close', () => fail(new Error('Bun ended without an answer.')));
    child.stdin.on('error', fail).end(script);
    createInterface({ input: child.stdout }).on('line', hear);
    return { version: () => ask(program, '--version'), stop: async () => void child.kill() };
  },
};

const ENGINES: Record<EngineName, Engine> = {
  browser: browserEngine(CHROMIUM),
  firefox: browserEngine(FIREFOX),
  bun: BUN,
};

/** Makes the module 'baseline', which exports a Library, or undefined. */
function baselineModule(baseline: Baseline | undefined): Plugin {
  const contents = baseline
    ? `import { getCurve } from 'binary-curves';
      import * as ecdsa from 'binary-curves/ecdsa';
      import * as hpke from 'binary-curves/hpke';
      export default { commit: ${JSON.stringify(baseline.commit)}, getCurve, ecdsa, hpke };`
    : 'export default undefined;';
  return {
    name: 'baseline',
    setup({ onResolve, onLoad }) {
      const namespace = 'baseline';
      onResolve({ filter: /^baseline$/ }, ({ path }) => ({ path, namespace }));
      onLoad({ filter: /./, namespace }, () => ({ contents, resolveDir: baseline?.folder }));
    },
  };
}

/** Every engine gets the copy for the web, so Bun does not load the addon. */
async function bundle(job: Job, { send }: Engine, baseline?: Baseline): Promise<string> {
  const contents = `import baseline from 'baseline';
    import { runJob } from './bench/engine.ts';
    runJob(${JSON.stringify(job)}, (update) => (${send})(JSON.stringify(update)), baseline);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    plugins: [baselineModule(baseline)],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
  });
  return outputFiles[0]?.text ?? '';
}

export async function runInEngine(name: EngineName, job: Job, baseline?: Baseline): Promise<Run> {
  const engine = ENGINES[name];
  const script = await bundle(job, engine, baseline);
  const onProgress = progressLine(engine.name);
  let running: Promise<Running> | undefined;
  let timer: NodeJS.Timeout | undefined;
  try {
    const measured = await new Promise<Measurement>((resolve, fail) => {
      const silence = new Error(`${engine.name} did not finish.`);
      timer = setTimeout(fail, 1000 * (2 * job.seconds + PATIENCE_SECONDS), silence);
      function hear(line: string): void {
        const update: Update<Measurement> = JSON.parse(line);
        if (update.type === 'progress') onProgress(update.fraction, update.activity);
        else if (update.type === 'done') resolve(update.value);
        else fail(new Error(`${engine.name}: ${update.message}`));
      }
      running = engine.start(script, { hear, fail });
      running.catch(fail);
    });
    const runtime = `${engine.name} ${(await running)?.version()}`;
    return { ...nodeEnvironment(), runtime, versions: libraryVersions(), ...measured };
  } finally {
    clearTimeout(timer);
    await (await running)?.stop();
  }
}
