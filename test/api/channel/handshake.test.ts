// Opening a channel: who is accepted, what is refused, and what a failure leaves behind.
import { accept, connect } from 'binary-curves/channel';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { TARGETS } from '../../support/curves.ts';
import * as support from './support.ts';

const { CLIENT, SERVER, client, server, stranger, curve, open, start, settle } = support;
const { socketPair, streamPair, outcomeOf, outcomesOf, first, isPending, openRaw } = support;
const [REFUSED, CLOSED] = ['AUTHENTICATION_FAILED', 'CHANNEL_CLOSED'];
const never = () => new Promise(() => {});

afterEach(() => vi.useRealTimers());

it.each(TARGETS)('$label opens in XX and NX, and talks to its fastest backend', async (target) => {
  const fastest = TARGETS.find(({ name }) => name === target.name).curve;
  const [ours, theirs] = [fastest.keygen(), fastest.keygen()];
  const peer = fastest.utils.convertPublicKey(theirs.publicKey, false);
  for (const identity of [ours.secretKey, undefined]) {
    const [a, b] = socketPair();
    const [near, far] = await Promise.all([
      connect(target.curve, a, { identity, peer, context: 'é' }),
      accept(fastest, b, {
        identity: theirs.secretKey,
        peer: identity ? ours.publicKey : 'anonymous',
        context: Uint8Array.of(0xc3, 0xa9),
      }),
    ]);
    expect([near.peerPublicKey, far.peerPublicKey]).toEqual([
      theirs.publicKey,
      identity && ours.publicKey,
    ]);
    expect(near.id).toEqual(far.id);
    expect(near.id.buffer.byteLength).toBe(32);
    await Promise.all([near.send('there'), far.send('back')]);
    expect([await first(far), await first(near)]).toEqual(['there', 'back']);
  }
});

describe.each([socketPair, streamPair])('over a %o', (pair) => {
  it.each([
    ['a strange server', { peer: stranger.publicKey }, {}, [REFUSED, CLOSED]],
    ['a strange client', { identity: stranger.secretKey }, {}, [CLOSED, REFUSED]],
    ['a verdict that is only truthy', {}, { peer: async () => 1 }, [CLOSED, REFUSED]],
    ['another context', { context: 'a' }, { context: 'b' }, [REFUSED, CLOSED]],
    ['an anonymous client that is not expected', { identity: undefined }, {}, [REFUSED, CLOSED]],
    ['an identity where none is expected', {}, { peer: 'anonymous' }, [REFUSED, 'ok']],
    ['a judge that throws', {}, { peer: () => decodeURI('%') }, [CLOSED, 'URIError']],
  ])('%s fails', async (_, ours, theirs, expected) => {
    expect(await outcomesOf(start(pair(), ours, theirs))).toEqual(expected);
  });
});

it('the initiator judges before it shows its own key, and waits to be accepted', async () => {
  const verdicts = [];
  const peer = (key) =>
    new Promise((resolve) => verdicts.push({ key: key.slice(), resolve }, key.fill(0)));
  const sockets = socketPair();
  const sides = start(sockets, { peer }, { peer });
  await settle();
  expect(sockets[0].sent).toHaveLength(1);
  verdicts[0].resolve(true);
  expect(await isPending(sides[0])).toBe(true);
  verdicts[2].resolve(true);
  const keys = [server.publicKey, client.publicKey];
  expect([verdicts[0].key, verdicts[2].key]).toEqual(keys);
  expect((await Promise.all(sides)).map(({ peerPublicKey }) => peerPublicKey)).toEqual(keys);
});

it.each([
  ['a point outside the subgroup', (frame) => frame.fill(0).fill(2, 0, 1)],
  ['an unknown prefix', (frame) => frame.fill(9, 0, 1)],
  ['a short message', (frame) => frame.subarray(1)],
  ['a payload', (frame) => Uint8Array.of(...frame, 0)],
  ['text', () => 'hello'],
])('%s is refused, with no answer', async (_, change) => {
  const sockets = socketPair();
  sockets[0].tamper = (frame) => [change(frame)];
  expect(await outcomesOf(start(sockets))).toEqual([CLOSED, REFUSED]);
  expect(sockets[1].sent).toEqual([]);
});

it('an authentic payload is refused too', async () => {
  expect(await outcomeOf((await openRaw({}, Uint8Array.of(1))).connecting)).toBe(REFUSED);
});

it.each([[[0]], [[2]], [[3, 0]], [[]]])('%j is no acceptance', async (plain) => {
  const { connecting, record } = await openRaw();
  record(plain);
  expect(await outcomeOf(connecting)).toBe('DECRYPTION_FAILED');
});

describe('waiting', () => {
  it.each([
    ['a silent peer', () => [connect(curve, socketPair()[0], CLIENT)], ['TimeoutError']],
    [
      'a stream that takes nothing',
      () => [connect(curve, streamPair()[0], CLIENT)],
      ['TimeoutError'],
    ],
    ['a judge that hangs', () => start(socketPair(), { peer: never }), ['TimeoutError', CLOSED]],
  ])('for %s ends after 30 s', async (_, begin, expected) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const outcomes = outcomesOf(begin());
    await vi.advanceTimersByTimeAsync(29_999);
    expect(await isPending(outcomes)).toBe(true);
    await vi.advanceTimersByTimeAsync(1);
    expect(await outcomes).toEqual(expected);
  });

  it('ends with the reason of a signal, which does not reach an open channel', async () => {
    const [reason, controller] = [new Error('no more'), new AbortController()];
    const { signal } = controller;
    const [near, far] = await open(socketPair(), { signal });
    const sockets = [socketPair()[0], socketPair()[0]];
    const waiting = accept(curve, sockets[0], { ...SERVER, signal });
    await settle();
    controller.abort(reason);
    await expect(waiting).rejects.toBe(reason);
    await expect(connect(curve, sockets[1], { ...CLIENT, signal })).rejects.toBe(reason);
    expect(sockets).toMatchObject(Array(2).fill({ readyState: 3, sent: [] }));
    await near.send('still open');
    expect(await first(far)).toBe('still open');
  });

  it('for a judge ends when the socket does', async () => {
    const sockets = socketPair();
    const outcomes = outcomesOf(start(sockets, {}, { peer: never }));
    await settle();
    sockets[0].close();
    expect(await outcomes).toEqual([CLOSED, CLOSED]);
  });

  it('for a socket to open is when the wasm compiles', async () => {
    const [a, b] = socketPair();
    a.readyState = 0;
    const init = vi.spyOn(curve, 'init');
    const connecting = connect(curve, a, CLIENT);
    expect(await isPending(connecting)).toBe(true);
    expect(init).toHaveBeenCalledOnce();
    init.mockRestore();
    a.readyState = 1;
    a.dispatchEvent(new Event('open'));
    // The first message comes before `accept` has got past its first await.
    const accepting = accept(curve, b, SERVER);
    expect(await outcomesOf([connecting, accepting])).toEqual(['ok', 'ok']);
  });
});

it('accept loses no message that comes before its first await', async () => {
  const [a, b] = socketPair();
  const connecting = connect(curve, a, CLIENT);
  await settle();
  const accepting = accept(curve, b, SERVER);
  b.deliver(a.sent[0].buffer);
  expect(await outcomesOf([connecting, accepting])).toEqual(['ok', 'ok']);
});

it.each([2, 3, 'closing', 'closed'])(
  'a socket in state %j is CHANNEL_CLOSED',
  async (readyState) => {
    const sockets = socketPair().map((socket) => Object.assign(socket, { readyState }));
    expect(await outcomesOf(start(sockets))).toEqual([CLOSED, CLOSED]);
  },
);

it('the options are read at once, and left as they were', async () => {
  const ours = {
    identity: client.secretKey.slice(),
    peer: server.publicKey.slice(),
    context: Uint8Array.of(97),
  };
  const opening = open(socketPair(), ours, { context: 'a' });
  for (const bytes of Object.values(ours)) bytes.fill(0);
  expect(await outcomeOf(opening)).toBe('ok');
  expect(curve.getPublicKey(server.secretKey)).toEqual(server.publicKey);
});

it.each([
  [connect, { peer: undefined }, /options\.peer must be/],
  [connect, { peer: 'anonymous' }, /options\.peer must be/],
  [connect, { peer: [server.publicKey] }, /options\.peer must be/],
  [connect, { peer: new Uint8Array(3) }, /public key/],
  [connect, { peer: new Uint8Array(999) }, /public key/],
  [connect, { identity: null }, /options\.identity must be/],
  [connect, { identity: client }, /options\.identity must be/],
  [connect, { identity: new Uint8Array(curve.lengths.secretKey) }, /secret key/],
  [connect, { identity: new Uint8Array(999) }, /secret key/],
  [accept, { identity: undefined, peer: 'anonymous' }, /options\.identity must be/],
  [accept, { context: 1 }, /options\.context must be/],
  [accept, { signal: {} }, /options\.signal must be/],
  [accept, { maxMessageBytes: '1' }, /options\.maxMessageBytes must be/],
  [accept, { maxMessageBytes: Number.NaN }, /options\.maxMessageBytes must be/],
  [accept, { maxMessageBytes: -1 }, /options\.maxMessageBytes must be/],
  [accept, { timeout: 1 }, /options\.timeout is unknown/],
])('%o refuses %o, and closes the transport', async (call, options, message) => {
  const [socket] = socketPair();
  await expect(call(curve, socket, { ...CLIENT, ...options })).rejects.toThrow(message);
  expect(socket).toMatchObject({ readyState: 3, sent: [] });
});

it('a wrong curve or transport is a TypeError', async () => {
  await expect(connect('k283', socketPair()[0], CLIENT)).rejects.toThrow(/curve must be/);
  const lossy = [{ ordered: false }, { maxRetransmits: 0 }, { maxPacketLifeTime: 9 }];
  const channels = lossy.map((each) => Object.assign(socketPair()[0], each));
  for (const transport of [undefined, 'ws://a', process.stdin, ...channels]) {
    await expect(connect(curve, transport, CLIENT)).rejects.toThrow(/transport must be/);
  }
});
