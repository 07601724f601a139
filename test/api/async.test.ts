import { createHook } from 'node:async_hooks';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { EXCHANGE_BYTES } from '../../ts/src/generated/abi.ts';
import { TARGETS, targetsOf } from '../support/curves.ts';
import { describeOutcome } from '../support/errors.ts';
import { secretKeyOf, seededScalars } from './checks.ts';

afterEach(() => vi.unstubAllGlobals());

/** Seven different pairs, of which two are refused, repeated. */
function pairsOn({ curve, spec }, count: number) {
  const keys = seededScalars(spec, 'async', 7).map((k) => secretKeyOf(curve, k));
  const points = keys.map((key, i) => curve.getPublicKey(key, i % 2 === 0));
  keys[2] = keys[2].slice(1);
  points[5] = Uint8Array.of(0);
  return Array.from({ length: count }, (_, i) => ({
    secretKey: keys[i % 7].slice(),
    publicKey: points[(i + 1) % 7].slice(),
  }));
}

function singly(curve, pairs, options?) {
  const answers = pairs.slice(0, 7).map(({ secretKey, publicKey }) => {
    try {
      return curve.getSharedSecret(secretKey, publicKey, options);
    } catch (error) {
      return describeOutcome(error);
    }
  });
  return pairs.map((_, i) => answers[i % 7]);
}

it.for(TARGETS)('$label: getSharedSecretsAsync agrees with single calls', async (target) => {
  const pairs = pairsOn(target, 17);
  const results = await target.curve.getSharedSecretsAsync(pairs, { cofactor: true });
  expect(results.map(describeOutcome)).toEqual(singly(target.curve, pairs, { cofactor: true }));
});

describe.each(targetsOf('gls254'))('getSharedSecretsAsync: $label', (target) => {
  const { curve, backend } = target;
  const { getSharedSecretsAsync } = curve;
  /** More than one slice, and more than one job for each thread. */
  const MANY = 1100;

  it('reads its keys at once, and keeps calls that overlap apart', async () => {
    const calls = [0, 1, 16, 33, MANY].map((count, i) => {
      const pairs = pairsOn(target, count);
      const options = { cofactor: i % 2 === 1 };
      const expected = singly(curve, pairs, options);
      const pending = getSharedSecretsAsync(pairs, options);
      for (const { secretKey, publicKey } of pairs.splice(0))
        secretKey.fill(0) && publicKey.fill(0);
      return { pending, expected };
    });
    for (const { pending, expected } of calls) {
      expect((await pending).map(describeOutcome)).toEqual(expected);
    }
  });

  it('lets the event loop turn, and uses the thread pool if it is native', async () => {
    let jobs = 0;
    const hook = createHook({ init: (_, type) => type === 'binary-curves' && jobs++ }).enable();
    let turns = 0;
    let turn = setImmediate(function count() {
      turns++;
      turn = setImmediate(count);
    });
    await getSharedSecretsAsync(pairsOn(target, MANY));
    clearImmediate(turn);
    hook.disable();
    expect(turns).toBeGreaterThan(0);
    expect(jobs > 1).toBe(backend.startsWith('native'));
  });

  it('answers a small call while a large one that came first still runs', async () => {
    const order = [];
    const call = (count) =>
      getSharedSecretsAsync(pairsOn(target, count)).then(() => order.push(count));
    await Promise.all([call(5 * MANY), call(1)]);
    expect(order).toEqual([1, 5 * MANY]);
  });

  it('keeps many calls within the limits of one', async () => {
    const pairs = pairsOn(target, 32);
    let [answered, mostJobs, mostInOneTurn] = [0, 0, 0];
    const running = new Set();
    const hook = createHook({
      init(id, type) {
        if (type === 'binary-curves') mostJobs = Math.max(mostJobs, running.add(id).size);
      },
      before: (id) => running.delete(id),
    }).enable();
    let turn = setImmediate(function look() {
      mostInOneTurn = Math.max(mostInOneTurn, answered);
      answered = 0;
      turn = setImmediate(look);
    });
    await Promise.all(
      Array.from({ length: 100 }, () => getSharedSecretsAsync(pairs).then(() => answered++)),
    );
    clearImmediate(turn);
    hook.disable();
    // The pool has four threads, and a slice ends after 512 exchanges at the latest.
    if (backend.startsWith('native')) expect(mostJobs).toBe(4);
    else expect(Math.max(mostInOneTurn, answered)).toBeLessThanOrEqual(512 / 16);
  });

  if (backend.startsWith('wasm'))
    it("prefers a browser's scheduler to a timer", async () => {
      const postTask = vi.fn(setImmediate);
      vi.stubGlobal('scheduler', { postTask });
      await getSharedSecretsAsync(pairsOn(target, MANY));
      expect(postTask.mock.calls.length).toBeGreaterThan(2);
    });

  it.each(['before', 'during', 'never'])('wipes its copy when aborted %s', async (when) => {
    const pairs = pairsOn(target, MANY);
    const copies = [];
    const keep = (array) => {
      if (array.length === MANY * EXCHANGE_BYTES) copies.push(array);
      return array;
    };
    const construct = (Type, args) => keep(new Type(...args));
    vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));

    const controller = new AbortController();
    if (when === 'before') controller.abort('stop');
    const pending = getSharedSecretsAsync(pairs, { signal: controller.signal });
    if (when !== 'before') expect(Buffer.from(copies[0]).includes(pairs[0].secretKey)).toBe(true);
    if (when === 'during') controller.abort('stop');
    const outcome = await pending.then(
      ({ length }) => length,
      (reason) => reason,
    );
    expect(outcome).toBe(when === 'never' ? MANY : 'stop');
    expect(copies.map((copy) => copy.some(Boolean))).toEqual(when === 'before' ? [] : [false]);
  });

  it.each([
    [{}, undefined, 'pairs'],
    [[null], undefined, 'pairs[0].secretKey'],
    [[], { cofactor: 1 }, 'options.cofactor'],
    [[], { signal: {} }, 'options.signal'],
    [[], { signal: null }, 'options.signal'],
  ])('rejects %j with %j', async (pairs, options, name) => {
    const error = await getSharedSecretsAsync(pairs, options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(TypeError);
    expect(error.message).toContain(`${name} must be`);
  });
});
