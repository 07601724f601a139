// A native backend that gives wrong answers, or fails for a while. Each case has a new process.
import { describe, expect, it } from 'vitest';
import * as abi from '../../ts/src/generated/abi.ts';
import { BACKENDS, isBuilt } from '../support/curves.ts';
import { run } from './process.ts';

const [FASTEST] = BACKENDS;
const NEXT = BACKENDS.find((name) => name !== FASTEST && name !== 'native-portable');
const isTestable = isBuilt('gls254') && BACKENDS.includes('wasm-simd');

/** Flips a bit of the block after a backend has run an operation. */
const withFault = (operation: number, offset: number, script: string, faulty = FASTEST) => `
  const { dlopen } = process;
  process.dlopen = (module, ...rest) => {
    const real = { exports: {} };
    dlopen(real, ...rest);
    module.exports.open = (curve, backend) => {
      const run = real.exports.open(curve, backend);
      return backend !== '${faulty}' ? run : (buffer) => {
        const status = run(buffer);
        const block = new Uint8Array(buffer);
        if (block[0] === ${operation}) block[${offset}] ^= 1;
        return status;
      };
    };
  };
  const { gls254 } = await import('binary-curves/gls254');
  const wasm = gls254.withBackend('wasm');
  const pair = wasm.keygen();
  const secret = wasm.getSharedSecret(pair.secretKey, pair.publicKey).join();
  ${script}`;

const lane = (index: number) => abi.BLOCK_EXCHANGES + index * abi.EXCHANGE_BYTES;
const REFUSED = `BACKEND_UNAVAILABLE ${FASTEST} gave a wrong answer to its self-test`;

describe.runIf(isTestable && /^native-(?!portable)/.test(FASTEST))('the next backend', () => {
  it.each([
    ['public key', abi.OP_PUBLIC_KEY],
    ['shared secret', abi.OP_SHARED_SECRET],
  ])('takes over from one with a wrong %s', (_, operation) => {
    const script = `console.log(gls254.backend(), gls254.backends()[0],
      failure(() => gls254.withBackend('${FASTEST}')));`;
    const output = run(withFault(operation, abi.BLOCK_RESULT + 31, script));
    expect(output).toMatch(new RegExp(`^${NEXT} ${NEXT} ${REFUSED}`));
  });

  it.each([
    ['secret in the eighth lane', abi.OP_SHARED_SECRETS, lane(7) + abi.EXCHANGE_SHARED_SECRET],
    ['secret after the last lane', abi.OP_SHARED_SECRETS, lane(8) + abi.EXCHANGE_SHARED_SECRET],
    ['public key', abi.OP_PUBLIC_KEYS, lane(1) + abi.EXCHANGE_PUBLIC_KEY],
  ])('takes over at the first batch from one with a wrong %s', (_, operation, offset) => {
    const script = `
      const pinned = gls254.withBackend('${FASTEST}');
      pinned.keygen();
      const before = gls254.backend();
      const results = gls254.getSharedSecrets(Array(5).fill(pair));
      console.log(before, results.every((result) => result.join() === secret), gls254.backend(),
        failure(pinned.keygen));`;
    const output = run(withFault(operation, offset, script));
    expect(output).toMatch(new RegExp(`^${FASTEST} true ${NEXT} ${REFUSED}`));
  });

  it("takes over in the papers' methods too", () => {
    const faulty = FASTEST === 'native-avx512' ? NEXT : FASTEST; // they have no such build
    const script = `
      const { methods } = await import('binary-curves/algorithms');
      console.log(methods('gls254')[0].backends.includes('${faulty}'));`;
    // The first method has the number of an operation that the core's self-test does not use.
    expect(run(withFault(0, abi.METHOD_BLOCK_RESULT + 1, script, faulty))).toBe('false');
    expect(run(withFault(1, 0, script, faulty))).toBe('true');
  });

  it('hands back a curve that is in use, once the addon loads again', () => {
    const script = `
      const { dlopen } = process;
      process.dlopen = () => { throw new Error('EMFILE'); };
      const { gls254 } = await import('binary-curves/gls254');
      const { secretKey } = gls254.keygen();
      let loads = 0;
      process.dlopen = (...args) => (loads++, dlopen(...args));
      const loadsAfter = (calls) => {
        while (calls-- > 0) gls254.utils.isValidSecretKey(secretKey);
        return loads;
      };
      console.log(loadsAfter(1000), loadsAfter(100), gls254.backend());`;
    expect(run(script)).toBe(`0 1 ${FASTEST}`);
  });
});
