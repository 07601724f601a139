// A division's time depends on its operands, and no taint checker reports it. What ships has none
// at all, so no path has to be judged secret or public.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { prebuildFolder } from '../../../ts/tools/build/addon.ts';
import { archNamed } from '../../../ts/tools/build/archs.ts';
import { moduleName } from '../../../ts/tools/build/wasm.ts';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import { BACKENDS, TARGETS } from '../../support/curves.ts';
import { hasTool } from '../../support/tools.ts';
import { buildPlanted } from './plant.ts';

/** Instructions, and the compilers' helpers for wide operands, such as __udivti3. */
const NATIVE_DIVISION = /\t(v?[fisu]?div|v?f?sqrt|fprem)\w*\s|<__u?(div|mod)\w+/;
const WASM_DIVISION = /\b[if]\d+(x\d+)?\.(div|rem|sqrt)/;

async function divisions(file: string): Promise<string[]> {
  const isWasm = file.endsWith('.wasm');
  const { stdout } = await (isWasm
    ? runToEnd('wasm2wat', [file])
    : runToEnd('objdump', ['--disassemble', '--no-show-raw-insn', file]));
  expect(stdout, 'the core is in the listing').toMatch(isWasm ? /i64\.mul/ : /\ti?mul/);
  return stdout.split('\n').filter((line) => (isWasm ? WASM_DIVISION : NATIVE_DIVISION).test(line));
}

const NATIVE = BACKENDS.find((backend) => backend.startsWith('native'));

describe.skipIf(!NATIVE || !hasTool('objdump'))('the addon', () => {
  it('has no division', async () => {
    expect(await divisions(join(prebuildFolder(), 'binary-curves.node'))).toEqual([]);
  });

  it('shows a planted one', async () => {
    expect(await divisions(await buildPlanted('native-portable'))).not.toEqual([]);
  });
});

describe.skipIf(!hasTool('wasm2wat'))('wasm', () => {
  const modules = TARGETS.filter(({ backend }) => backend.startsWith('wasm'));

  it.for(modules)('$label has no division', async ({ name, backend }) => {
    expect(await divisions(`dist/wasm/${moduleName(name, archNamed(backend))}.wasm`)).toEqual([]);
  });

  it('shows a planted one', async () => {
    expect(await divisions(await buildPlanted('wasm-simd'))).not.toEqual([]);
  });
});
