// The runner, on workloads that report made-up times, so that no test depends on a clock.
import { gls254 } from 'binary-curves';
import { describe, expect, it, vi } from 'vitest';
import { Unavailable } from '../../../bench/case.ts';
import { signatureCases } from '../../../bench/cases/jobs.ts';
import { exchangeCases } from '../../../bench/cases/schemes.ts';
import { measure, roundLength, summarise } from '../../../bench/runner.ts';

const SUBJECT = { curve: 'c', implementation: 'i', kind: 'rival' } as const;
const BRIEFLY = { seconds: 0.001 };

function fake(operation, prepare) {
  return { ...SUBJECT, operation, prepare };
}

describe('measure', () => {
  it('gives microseconds for one operation, whatever the rounds and batches', async () => {
    const { results } = await measure(
      [
        fake('single', () => ({ time: (calls) => calls * 0.007 })),
        fake('batch', () => ({ time: (calls) => calls * 0.64, operationsPerCall: 64 })),
      ],
      BRIEFLY,
    );
    expect(results.map(({ min }) => min)).toEqual([expect.closeTo(7), expect.closeTo(10)]);
  });

  it('gives every case one round in each pass, and drops the warm-up', async () => {
    const order = [];
    const slowing = (name) => fake(name, () => ({ time: () => 10 + order.push(name) }));
    const { results } = await measure(['a', 'b', 'c'].map(slowing), BRIEFLY);
    for (let i = 0; i < order.length; i += 3) {
      expect(order.slice(i, i + 3).sort()).toEqual(['a', 'b', 'c']);
    }
    for (const { min, rounds } of results) {
      expect(rounds).toBeGreaterThanOrEqual(5);
      expect(min).toBeGreaterThan(16_000);
    }
  });

  it('never takes a round that a coarse clock read as zero', async () => {
    const coarse = fake('coarse', () => ({ time: (calls) => Math.floor(calls * 0.001) }));
    const [{ min }] = (await measure([coarse], BRIEFLY)).results;
    expect(min).toBeGreaterThan(0.6);
    expect([0.005, 0.1, 1, 100].map(roundLength)).toEqual([2, 5, 50, 500]);
  });

  it('skips what is unavailable, but fails on a wrong result and still closes the rest', async () => {
    const close = vi.fn();
    const good = fake('good', () => ({ time: () => 5, close }));
    const absent = fake('absent', () => Promise.reject(new Unavailable('no cargo')));
    const wrong = fake('wrong', () => Promise.reject(new Error('wrong secret')));
    expect((await measure([absent], BRIEFLY)).skipped).toEqual([
      { name: 'c/absent/i', reason: 'no cargo' },
    ]);
    await expect(measure([good, wrong], BRIEFLY)).rejects.toThrow('c/wrong/i: wrong secret');
    expect(close).toHaveBeenCalledOnce();
  });

  it('skips a rival whose WebCrypto fails while it is timed, but never one of ours', async () => {
    const time = () => Promise.reject(new DOMException('it failed', 'OperationError'));
    const failing = (kind) => ({ ...fake('failing', () => ({ time })), kind });
    const good = fake('good', () => ({ time: () => 5 }));
    const { results, skipped } = await measure([failing('rival'), good], BRIEFLY);
    expect(results.map(({ operation }) => operation)).toEqual(['good']);
    expect(skipped).toEqual([{ name: 'c/failing/i', reason: 'it failed' }]);
    await expect(measure([failing('wasm')], BRIEFLY)).rejects.toThrow('c/failing/i: it failed');
  });

  it('stops when told to', async () => {
    const stop = new AbortController();
    const time = () => {
      stop.abort(new Error('stopped'));
      return 5;
    };
    const run = measure([fake('a', () => ({ time }))], { seconds: 1000, signal: stop.signal });
    await expect(run).rejects.toThrow('stopped');
  });

  it('hears of a stop while it is still checking the cases', async () => {
    const stop = new AbortController();
    const prepare = vi.fn(() => {
      setTimeout(() => stop.abort(new Error('stopped')));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120);
      return { time: () => 5 };
    });
    const run = measure([fake('a', prepare), fake('b', prepare)], {
      seconds: 1,
      signal: stop.signal,
    });
    await expect(run).rejects.toThrow('stopped');
    expect(prepare).toHaveBeenCalledOnce();
  });
});

it('summarises by minimum, median and interquartile range', () => {
  expect(summarise([900, 10, 30, 20, 40])).toEqual({
    min: 10,
    median: 30,
    spread: 20 / 30,
    rounds: 5,
  });
});

describe('the check before timing', () => {
  const { keygen, getSharedSecret } = gls254;

  it.each([
    ['parties that disagree', (secretKey) => secretKey, undefined],
    ['secrets of zeros', () => new Uint8Array(32), undefined],
    ['a secret that the oracle disputes', getSharedSecret, { sharedSecret: (key) => key }],
  ])('catches %s', async (_, sharedSecret, oracle) => {
    for (const { prepare } of exchangeCases(SUBJECT, () => ({ keygen, sharedSecret }), oracle)) {
      await expect(prepare()).rejects.toThrow('wrong shared secret');
    }
  });

  it.each([
    [true, 'a wrong message was accepted'],
    [false, 'its own signature was refused'],
  ])('catches a verifier that always says %s', async (answer, failure) => {
    const signer = { keygen, sign: (message) => message, verify: () => answer };
    await expect(signatureCases(SUBJECT, () => signer)[0].prepare()).rejects.toThrow(failure);
  });
});
