// An inlined module is read with standard or relaxed swizzles, and must be right with either.
import { execFileSync } from 'node:child_process';
import { describe, expect, it, vi } from 'vitest';
import { decodeInline, encodeInline, fastestSpelling } from '../../ts/src/engine/inline.ts';
import { splitAtSwizzles } from '../../ts/tools/build/wasm-swizzles.ts';
import { casesFor } from '../support/cases.ts';
import { BACKENDS, BUILT_CURVES } from '../support/curves.ts';
import { ROOT } from '../support/tools.ts';

const OPCODES = { standard: [0xfd, 0x8e, 0x00], relaxed: [0xfd, 0x80, 0x02] };

/** Node's flags for each spelling. Node 20 has relaxed SIMD behind one. */
const FLAGS = {
  standard: ['--import=data:text/javascript,WebAssembly.validate=()=>false'],
  relaxed: fastestSpelling() === 'relaxed' ? [] : ['--experimental-wasm-relaxed-simd'],
};

/** Ends the process unless the curves' modules have many of these bytes. */
const insistOn = (opcode) => `
  WebAssembly.Module = new Proxy(WebAssembly.Module, { construct(Module, [bytes]) {
    const count = Buffer.from(bytes).toString('latin1').split(String.fromCharCode(${opcode})).length;
    if (count < 30) process.exit(1);
    return new Module(bytes);
  } });`;

/** One function, with a swizzle of two constants that are made of a swizzle's bytes. */
function moduleWith(swizzle) {
  const constant = [0xfd, 0x0c, ...Array(8).fill([0xfd, 0x0e]).flat()];
  const body = [0, ...constant, ...constant, ...swizzle, 0x1a, 0x0b];
  const start = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
  return Uint8Array.of(...start, 10, body.length + 2, 1, body.length, ...body);
}

describe.each(['standard', 'relaxed'] as const)('%s swizzles', (spelling) => {
  it.each(['native', 'JavaScript'])('replace only the instructions, by a %s decoder', (decoder) => {
    const everyByte = [0, 0x81, 2, 0, ...Array(256).keys()]; // a custom section
    const text = encodeInline(
      ...splitAtSwizzles(Uint8Array.of(...moduleWith([0xfd, 0x0e]), ...everyByte)),
    );
    if (decoder === 'JavaScript') {
      vi.stubGlobal('Buffer', undefined);
      vi.stubGlobal(
        'Uint8Array',
        class extends Uint8Array {
          static fromHex = undefined;
        },
      );
    }
    const decoded = [...decodeInline(text, spelling)];
    vi.unstubAllGlobals();
    expect(decoded).toEqual([...moduleWith(OPCODES[spelling]), ...everyByte]);
  });

  it.runIf(BACKENDS.includes('wasm-simd'))('pass the vectors of every curve', () => {
    const cases = casesFor(BUILT_CURVES.map(({ name }) => name));
    const check = `--import=data:text/javascript,${encodeURIComponent(insistOn(OPCODES[spelling]))}`;
    const args = [...FLAGS[spelling], check, 'test/support/each-backend.js', 'wasm-simd'];
    const options = { cwd: ROOT, input: JSON.stringify(cases), encoding: 'utf8' } as const;
    const answers = JSON.parse(execFileSync(process.execPath, args, options))['wasm-simd'];
    expect(answers).toEqual(cases.map(({ expected }) => expected));
  });
});

it('an instruction that the build cannot read is an error, and no guess', () => {
  expect(() => splitAtSwizzles(moduleWith([0xfe, 0x03, 0]))).toThrow('unknown instruction');
});
