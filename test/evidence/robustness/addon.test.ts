// The addon's own functions, called as the package never calls them.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as abi from '../../../ts/src/generated/abi.ts';
import { prebuildFolder } from '../../../ts/tools/build/addon.ts';
import { seededBytes } from '../../support/bytes.ts';
import { TARGETS } from '../../support/curves.ts';
import { ROOT } from '../../support/tools.ts';
import { hostileValues } from './hostile.ts';

const NATIVE = TARGETS.filter(({ backend }) => backend.startsWith('native'));
const { BLOCK_BYTES } = abi;

describe.skipIf(NATIVE.length === 0)('the addon', () => {
  const load = () => createRequire(ROOT)(join(ROOT, prebuildFolder(), 'binary-curves.node'));

  it('opens nothing for any other value', () => {
    const { open } = load();
    const { name, backend } = NATIVE[0];
    expect(open(name, backend)).toBeTypeOf('function');
    expect(() => open()).toThrow(TypeError);
    for (const value of hostileValues([32])) {
      for (const call of [() => open(value, backend), () => open(name, value)]) {
        if (typeof value === 'string') expect(call()).toBeUndefined();
        else expect(call).toThrow(TypeError);
      }
    }
  });

  it('runs only on a whole, unshared block', () => {
    const run = load().open(NATIVE[0].name, NATIVE[0].backend);
    expect(() => run()).toThrow(TypeError);
    let blocks = 0;
    for (const value of hostileValues([BLOCK_BYTES - 1, BLOCK_BYTES, BLOCK_BYTES + 1])) {
      try {
        // All zeros ask whether 0 is a secret key.
        expect(run(value)).toBe(1);
        expect(value).toBeInstanceOf(ArrayBuffer);
        expect(value.byteLength).toBe(BLOCK_BYTES);
        blocks++;
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
      }
    }
    expect(blocks, 'the plain and the resizable ArrayBuffer').toBe(2);
  });

  it.for(NATIVE)('$label answers a block of noise with a status', ({ name, backend }) => {
    const run = load().open(name, backend);
    const random = seededBytes(name);
    const limits = {
      [abi.OP_SHARED_SECRETS]: abi.MAX_BATCH,
      [abi.OP_PUBLIC_KEYS]: abi.MAX_BATCH,
      [abi.OP_REDUCE_SCALAR]: abi.MAX_WIDE_BYTES,
      [abi.OP_HASH]: abi.PIECE_BYTES,
      [abi.OP_DERIVE_NONCE]: abi.MAX_SEED_BYTES,
    };
    for (const operation of [...Array(abi.OP_DERIVE_NONCE + 2).keys(), 255]) {
      for (const [argument, count] of [
        [0, 2],
        [2, 17],
        [4, 256],
        [255, 257],
        [0, 1024],
        [1, 1025],
        [1, 65535],
      ]) {
        const block = random(BLOCK_BYTES);
        block.set([operation, argument, count, count >> 8]);
        const status = run(block.buffer);
        const isBad =
          operation > abi.OP_DERIVE_NONCE ||
          count > limits[operation] ||
          (operation === abi.OP_COMBINE_SCALARS && argument > abi.SCALAR_INVERT);
        if (isBad) expect(status).toBe(abi.BAD_REQUEST);
        else expect(status).toBeLessThanOrEqual(abi.BAD_SIGNATURE);
      }
    }
  });

  it('queues only whole blocks and a function', async () => {
    const { queue } = load().open(NATIVE[0].name, NATIVE[0].backend);
    const outcomes = [];
    for (const value of hostileValues([BLOCK_BYTES, 2 * BLOCK_BYTES + 2])) {
      if (typeof value !== 'function') {
        expect(() => queue(new Uint8Array(BLOCK_BYTES), value)).toThrow(TypeError);
      }
      const pending = new Promise((resolve) => queue(value, () => resolve('ran')));
      outcomes.push(await pending.catch((error) => error.name));
    }
    expect(new Set(outcomes)).toEqual(new Set(['ran', 'TypeError']));
  });

  it('works on a copy of the blocks, which it wipes after the callback', async () => {
    const { name, backend, curve } = NATIVE[0];
    const { queue } = load().open(name, backend);
    const { secretKey, publicKey } = curve.keygen();
    for (const detachesCopy of [false, true]) {
      const block = new Uint8Array(BLOCK_BYTES);
      block.set([abi.OP_PUBLIC_KEY, 1]);
      block.set(secretKey, abi.BLOCK_EXCHANGES);
      const pending = new Promise((resolve) =>
        queue(block, (buffer) => {
          const copy = new Uint8Array(buffer);
          resolve({ copy, result: copy.slice(abi.BLOCK_RESULT).subarray(0, publicKey.length) });
          if (detachesCopy) structuredClone(buffer, { transfer: [buffer] });
        }),
      );
      structuredClone(block.fill(0), { transfer: [block.buffer] });
      const { copy, result } = await pending;
      expect(result).toEqual(publicKey);
      expect(copy.length > 0 && copy.some(Boolean)).toBe(false);
    }
  });
});
