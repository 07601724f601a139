// Calls at the limit of the stack throw a RangeError: no crash, no wrong answer, no secret left.
import { describe, expect, it } from 'vitest';
import { BLOCK_BYTES, OP_SHARED_SECRETS } from '../../../ts/src/generated/abi.ts';
import { linkAddon, NODE_API_FLAGS, nativeFlags } from '../../../ts/tools/build/addon.ts';
import { compile } from '../../../ts/tools/build/compile.ts';
import { run, runToEnd } from '../../../ts/tools/system/programs.ts';
import { BACKENDS, TARGETS } from '../../support/curves.ts';
import { jsonLines } from '../../support/evidence.ts';

const SAMPLE = TARGETS.filter(
  ({ name, backend }) => name === 'sect283k1' && [BACKENDS[0], 'wasm-simd'].includes(backend),
);

it.for(SAMPLE)('$label is right or throws at every depth', async ({ name, backend }) => {
  const script = ['--stack-size=200', 'test/evidence/robustness/overflow.mjs', name, backend];
  const tallies = jsonLines(await runToEnd(process.execPath, script));
  expect(tallies).toHaveLength(9);
  for (const { label, threw, wrong, left } of tallies) {
    expect({ hasThrown: threw > 0, wrong, left }, label).toEqual({
      hasThrown: true,
      wrong: 0,
      left: 0,
    });
  }
});

it.for(SAMPLE)('$label: a first call throws nothing but RangeError', async ({ name, backend }) => {
  const script = `
    import { getCurve } from 'binary-curves';
    const thrown = [];
    let used;
    (function descend() {
      try { descend(); } catch {}
      try {
        used ??= getCurve('${name}').withBackend('${backend}').backend();
      } catch (error) {
        thrown[thrown.length] = error;
      }
    })();
    console.log(JSON.stringify([used, ...new Set(thrown.map(({ name }) => name))]));`;
  const output = await runToEnd(process.execPath, ['--input-type=module', '-e', script]);
  expect(jsonLines(output)).toEqual([[backend, 'RangeError']]);
});

/** V8 takes 984 KiB of the 1,024 for JavaScript. */
async function onSmallStack(script: string, kibibytes = 1024) {
  const prelude = `
    function atTheLimit(call) {
      let isDone = false;
      const descend = () => {
        try { descend(); } catch {}
        if (!isDone) call();
        isDone = true;
      };
      descend();
    }`;
  const node = [process.execPath, '--input-type=module', '-e', prelude + script];
  const limited = `ulimit -c 0 && ulimit -s ${kibibytes} && exec "$@"`;
  return (await run('sh', ['-c', limited, 'sh', ...node])).status;
}

const NATIVE = BACKENDS.filter((name) => name.startsWith('native'));

describe.runIf(process.platform === 'linux' && NATIVE.length > 0)('on a stack of 1 MiB', () => {
  const largest = TARGETS.filter(({ spec }) => spec.family === 'koblitz').at(-1);

  it.runIf(largest)('every native backend survives at the limit', async () => {
    const script = `
      import { ${largest.name} } from 'binary-curves';
      for (const backend of ${JSON.stringify(NATIVE)}) {
        const curve = ${largest.name}.withBackend(backend);
        const pair = curve.keygen();
        const batch = () => curve.getSharedSecrets([pair, pair]);
        batch();
        atTheLimit(batch);
        atTheLimit(() => curve.getSharedSecret(pair.secretKey, pair.publicKey));
      }`;
    expect(await onSmallStack(script)).toBe(0);
  });

  describe('a batch that needs 200 KiB', () => {
    async function withHungryUnit(script: string) {
      const flags = [...NODE_API_FLAGS, '-DBC_UNITS=UNIT(hungry,portable)', ...nativeFlags({})];
      const sources = ['native/addon/addon.c', 'test/evidence/robustness/hungry.c'];
      const inputs = await Promise.all(sources.map((source) => compile({ source, flags })));
      return `
        import { openNative } from './dist/lib/engine/native.js';
        const addon = { exports: {} };
        process.dlopen(addon, ${JSON.stringify(await linkAddon({ inputs }))});
        const unit = openNative(addon.exports, 'hungry', 'native-portable', ${BLOCK_BYTES});
        unit.block[0] = ${OP_SHARED_SECRETS};
        ${script}`;
    }

    it('crashes if its room is not checked', async () => {
      const script = await withHungryUnit('unit.run(); atTheLimit(unit.run);');
      expect(await onSmallStack(script)).toBe('SIGSEGV');
    });

    it('survives, even once the engine has optimised the check', async () => {
      const script = await withHungryUnit(`
        const batch = () => { unit.reserveBatchStack(); unit.run(); };
        batch();
        atTheLimit(batch);
        for (let i = 0; i < 20000; i++) unit.reserveBatchStack();
        atTheLimit(batch);`);
      expect(await onSmallStack(script)).toBe(0);
    });

    // libuv chooses its threads' stacks itself, and not the C library, whose default may be 128 KiB.
    it("runs on libuv's threads even under a limit of 192 KiB", async () => {
      const script = await withHungryUnit(
        'await unit.pool.run({ count: 1, load: (_, into) => into.set(unit.block), finish() {} });',
      );
      expect(await onSmallStack(script, 192)).toBe(0);
    });
  });
});
