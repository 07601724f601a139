// What a channel leaves in memory, and what it adds to a bundle.
import crypto from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { afterEach, expect, it, vi } from 'vitest';
import { BACKENDS, BUILT_CURVES } from '../../support/curves.ts';
import { ROOT } from '../../support/tools.ts';
import { run } from '../process.ts';
import { curve, open, outcomesOf, settle, socketPair, start, stranger } from './support.ts';

afterEach(() => vi.restoreAllMocks());

const ENDINGS = {
  'a close': async (sockets) => (await open(sockets))[0].close(),
  'a cut': async (sockets) => (await open(sockets)) && sockets[0].close(),
  'a bad record': async (sockets) => (await open(sockets)) && sockets[0].deliver('text'),
  'a refusal': (sockets) => outcomesOf(start(sockets, {}, { peer: stranger.publicKey })),
  'an abort while a judge hangs': (sockets) =>
    outcomesOf(
      start(sockets, { signal: AbortSignal.timeout(200), peer: () => new Promise(() => {}) }),
    ),
};

it.each(Object.keys(ENDINGS))('%s wipes every key, with no loop running', async (ending) => {
  const ciphers = [vi.spyOn(crypto, 'createCipheriv'), vi.spyOn(crypto, 'createDecipheriv')];
  const exchanges = vi.spyOn(curve, 'deriveBytes');
  await ENDINGS[ending](socketPair());
  await settle();
  const secrets = [
    ...ciphers.flatMap(({ mock }) => mock.calls.map(([, key]) => key)),
    ...exchanges.mock.calls.flatMap(([secretKey, , { salt }]) => [secretKey, salt]),
    ...exchanges.mock.results.map(({ value }) => value),
  ];
  expect(secrets.length).toBeGreaterThanOrEqual(16);
  expect(secrets.filter((secret) => secret.some(Boolean))).toEqual([]);
});

it.each([0, 1])('200,000 parts of %i bytes take under 2 MiB', (length) => {
  const script = `
    import { Assembler } from './dist/lib/protocols/channel/records.js';
    const used = () => (gc(), process.memoryUsage().heapUsed);
    const [assembler, before] = [new Assembler(1e6), used()];
    for (let i = 0; i < 2e5; i++) assembler.add(Uint8Array.of(1, i).slice(0, ${1 + length}));
    const growth = used() - before;
    const message = assembler.add(Uint8Array.of(0));
    console.log(growth < 2 ** 21, message.length, message.every((byte, i) => byte === i % 256));`;
  expect(run(script, { flags: ['--expose-gc'] })).toBe(`true ${2e5 * length} true`);
});

it.runIf(BACKENDS.includes('wasm-simd')).each(BUILT_CURVES)(
  '$name with the channel is at most 38 KiB gzipped, and has no dependency',
  ({ name }) => {
    const contents = `export { ${name} } from 'binary-curves/${name}'; export * from 'binary-curves/channel';`;
    const { outputFiles, metafile } = buildSync({
      stdin: { contents, resolveDir: ROOT },
      bundle: true,
      minify: true,
      format: 'esm',
      metafile: true,
      write: false,
    });
    expect(Object.keys(metafile.inputs).join()).not.toContain('node_modules');
    expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(38 * 1024);
  },
);
