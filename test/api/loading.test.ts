// What importing does, and what happens when a backend does not load. Each case has a new process.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { prebuildFolder } from '../../ts/tools/build/addon.ts';
import { BACKENDS, isBuilt } from '../support/curves.ts';
import { ROOT } from '../support/tools.ts';
import { run } from './process.ts';

const scratch = mkdtempSync(join(tmpdir(), 'binary-curves-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function copyOfPackage(name: string) {
  const folder = join(scratch, name);
  for (const path of ['package.json', 'dist/node', 'dist/wasm']) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  return folder;
}

const REPORT = `
  const { gls254 } = await import('binary-curves/gls254');
  gls254.keygen();
  console.log(gls254.backend(), failure(() => gls254.withBackend('native')));`;

describe.runIf(isBuilt('gls254') && BACKENDS.includes('wasm-simd'))('loading', () => {
  it('importing compiles nothing, loads no addon and draws no randomness', () => {
    const script = `
      const calls = [];
      const watch = (owner, name) => {
        const handler = (trap) => (...args) => (calls.push(name), Reflect[trap](...args));
        owner[name] = new Proxy(owner[name], { apply: handler('apply'), construct: handler('construct') });
      };
      for (const name of ['Module', 'compile', 'instantiate', 'validate']) watch(WebAssembly, name);
      watch(process, 'dlopen');
      watch(crypto, 'getRandomValues');
      const { gls254 } = await import('binary-curves');
      await import('binary-curves/portable');
      calls.push('imported');
      gls254.withBackend('wasm').keygen();
      console.log(calls.join());`;
    expect(run(script)).toBe('imported,validate,Module,getRandomValues');
  });

  it('init compiles without blocking, and first use compiles nothing more', () => {
    const script = `
      const { gls254 } = await import('binary-curves/gls254');
      WebAssembly.Module = WebAssembly.Instance = undefined;
      await Promise.all([gls254.init(), gls254.init()]);
      console.log(gls254.keygen().publicKey.length, gls254.backend());`;
    expect(run(script, { flags: ['--conditions=browser'] })).toBe('33 wasm-simd');
  });

  it('200 calls of init make as many instances as one', () => {
    const script = (calls) => `
      const { gls254 } = await import('binary-curves/gls254');
      const { instantiate } = WebAssembly;
      let instances = 0;
      WebAssembly.instantiate = (bytes) => (instances++, instantiate(bytes));
      await Promise.all(Array.from({ length: ${calls} }, gls254.init));
      console.log(instances);`;
    const [one, many] = [1, 200].map((n) => run(script(n), { flags: ['--conditions=browser'] }));
    expect(Number(one)).toBeGreaterThan(0);
    expect(many).toBe(one);
  });

  // The messages are Chromium's.
  it.each([
    ['WebAssembly.Compile is disallowed on the main thread', /init\(\)` first/],
    ['Wasm code generation disallowed by embedder', /'wasm-unsafe-eval' in script-src/],
    ['Out of memory: Cannot allocate Wasm memory for new instance', /fewer curves and workers/],
  ])('gives the remedy for "%s", and recovers', (message, remedy) => {
    const script = `
      const { gls254 } = await import('binary-curves/gls254');
      WebAssembly.Module = function () { throw new RangeError('${message}'); };
      console.log(failure(gls254.keygen));
      await gls254.init();
      gls254.keygen();`;
    expect(run(script, { flags: ['--conditions=browser'] })).toMatch(remedy);
  });

  it.runIf(process.platform === 'linux')('names a limit on addresses that allows no memory', () => {
    const script = `
      const { gls254 } = await import('binary-curves/gls254');
      console.log(failure(() => gls254.withBackend('wasm')) ?? gls254.withBackend('wasm').backend());`;
    // Newer engines manage with less, by checking bounds themselves.
    expect(run(script, { ulimit: '-v 4000000' })).toMatch(
      /^BACKEND_UNAVAILABLE .*ulimit -v|^wasm-simd$/,
    );
  });

  it('wasm takes over when the addon is missing', () => {
    expect(run(REPORT, { cwd: copyOfPackage('missing') })).toMatch(
      /^wasm-simd BACKEND_UNAVAILABLE There is no addon for this platform: none was built for \w+-\w+$/,
    );
  });

  it('wasm takes over when the addon will not load', () => {
    const cwd = copyOfPackage('damaged');
    mkdirSync(join(cwd, prebuildFolder()), { recursive: true });
    writeFileSync(join(cwd, prebuildFolder(), 'binary-curves.node'), 'not a library');
    expect(run(REPORT, { cwd })).toMatch(/^wasm-simd BACKEND_UNAVAILABLE .*binary-curves\.node/);
  });

  it("loads no addon from another package's folder", () => {
    const cwd = copyOfPackage('vendored');
    writeFileSync(join(cwd, 'package.json'), '{"name": "other", "type": "module"}');
    const script = REPORT.replace('binary-curves/gls254', './dist/node/entries/gls254.js');
    expect(run(script, { cwd })).toMatch(/^wasm-simd BACKEND_UNAVAILABLE .*bundled/);
  });

  it('names both causes when there is neither wasm nor an addon', () => {
    const script = `
      delete globalThis.WebAssembly;
      const { gls254 } = await import('binary-curves/gls254');
      const rejection = await gls254.init().catch((error) => error.code);
      console.log(gls254.backends().length, rejection, failure(gls254.keygen));`;
    expect(run(script, { flags: ['--no-addons'] })).toMatch(
      /^0 (BACKEND_UNAVAILABLE ){2}WebAssembly is missing.*addon/,
    );
  });

  // Node 20 fails wasm/engine_check.h under these flags, and later versions pass it.
  it.runIf(process.arch === 'x64')('gives no wrong key where the engine miscompiles SIMD', () => {
    const script = `
      const { gls254 } = await import('binary-curves/gls254');
      const key = new Uint8Array(32).fill(1);
      console.log(failure(() => gls254.getPublicKey(key)) ?? gls254.getPublicKey(key).join());`;
    const refusal = "^BACKEND_UNAVAILABLE .*miscompiles SIMD.*'binary-curves/portable'";
    expect(run(script, { flags: ['--no-addons', '--no-enable-avx'] })).toMatch(
      new RegExp(`${refusal}|^${run(script)}$`),
    );
  });

  it('wasm still works after the engine runs out of stack in mid-call', () => {
    const script = `
      const curve = (await import('binary-curves/gls254')).gls254.withBackend('wasm');
      const { secretKey, publicKey } = curve.keygen();
      const exchange = () => curve.getSharedSecret(secretKey, publicKey).join();
      const expected = exchange();
      let interrupted = 0;
      const dive = () => {
        try { return dive(); } catch (error) {
          if (/wasm-function/.test(error.stack)) interrupted++;
          return exchange();
        }
      };
      const results = Array.from({ length: 20 }, dive);
      console.log(interrupted > 0, results.every((result) => result === expected));`;
    expect(run(script)).toBe('true true');
  });
});
