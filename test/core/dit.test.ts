// arm64's data-independent timing, under qemu on CPUs with and without it.
import { describe, expect, it } from 'vitest';
import { C_FLAGS } from '../../ts/tools/build/archs.ts';
import { compile, link } from '../../ts/tools/build/compile.ts';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { hasTool } from '../support/tools.ts';

const compiler = 'aarch64-linux-gnu-gcc';

async function observe(cpu: string, ...args: string[]) {
  const flags = [...C_FLAGS, '-Inative/core', '-Inative'];
  const object = await compile({ compiler, source: 'test/core/dit.c', flags });
  const program = await link({ compiler, inputs: [object], flags: ['-static', '-pthread'] });
  return JSON.parse((await runToEnd('qemu-aarch64', ['-cpu', cpu, program, ...args])).stdout);
}

describe.runIf(hasTool(compiler) && hasTool('qemu-aarch64'))('DIT', () => {
  it('is set in the core and on every thread of a method, and cleared afterwards', async () => {
    const seen = await observe('max');
    expect(seen).toEqual({ core: 1, methods: [1, 1], afterCore: 0, afterMethods: 0 });
  });

  it('stays set for a caller that had set it', async () => {
    const seen = await observe('max', 'set');
    expect(seen).toEqual({ core: 1, methods: [1, 1], afterCore: 1, afterMethods: 1 });
  });

  it('is not touched on a CPU that would trap', async () => {
    const seen = await observe('cortex-a72');
    expect(seen).toEqual({ core: 0, methods: [0, 0], afterCore: 0, afterMethods: 0 });
  });
});
