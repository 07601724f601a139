// An open channel: order, records, back-pressure and closing.
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { seededBytes, toHex } from '../../support/bytes.ts';
import * as support from './support.ts';

const { MIB, open, openAccepted, socketPair, streamPair, drain, first, text } = support;
const { outcomeOf, outcomesOf, isPending, settle } = support;
const CLOSED = 'CHANNEL_CLOSED';
const lengthOf = ({ length }) => length;

// No test waits for a timer unless it says so, and none may leave one behind.
beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(async () => {
  await vi.advanceTimersByTimeAsync(1);
  const timers = vi.getTimerCount();
  vi.useRealTimers();
  expect(timers).toBe(0);
});

describe.each([socketPair, streamPair])('over a %o', (pair) => {
  it('sends that nobody waits for arrive whole and in order, before the close', async () => {
    const [near, far] = await open(pair());
    const messages = [3e5, 0, 1, 65517, 65518, 65519, 2 * 65518, 5].map(seededBytes(1));
    const received = drain(far, (bytes) => toHex(new Uint8Array(bytes.buffer)));
    const sends = messages.map((message) => {
      const reused = Buffer.from(message);
      const sent = near.send(reused);
      reused.fill(0);
      return sent;
    });
    const closed = near.close();
    expect(await outcomeOf(near.send('late'))).toBe(CLOSED);
    expect(await received).toEqual({ end: 'ok', messages: messages.map(toHex) });
    expect(new Set(await outcomesOf([...sends, closed, near.close(), far.close()]))).toEqual(
      new Set(['ok']),
    );
    expect(await outcomeOf(far.send('late'))).toBe(CLOSED);
    expect(await drain(near)).toEqual({ end: 'ok', messages: [] });
  });

  it('a loop may reply to what came before the close', async () => {
    const [near, far] = await open(pair());
    for (const word of ['a', 'b']) near.send(word);
    near.close();
    await settle();
    for await (const message of far) await settle().then(() => far.send(`${text(message)}!`));
    expect(await drain(near)).toEqual({ end: 'ok', messages: ['a!', 'b!'] });
  });

  it('a side that never loops answers a close, within 1 s if it has unread messages', async () => {
    await (await open(pair()))[0].close();
    const [near, far] = await open(pair());
    await near.send('unread');
    const closed = near.close();
    await settle();
    await vi.advanceTimersByTimeAsync(1000);
    await closed;
    expect([await drain(near), await drain(far)]).toEqual([
      { end: 'ok', messages: [] },
      { end: 'ok', messages: ['unread'] },
    ]);
  });

  it('both sides may send much and close, with nobody reading', async () => {
    const sides = await open(pair());
    for (const side of sides) for (let i = 0; i < 6; i++) side.send(new Uint8Array(MIB));
    await Promise.all(sides.map((side) => side.close()));
    for (const side of sides) {
      expect(await drain(side, lengthOf)).toEqual({ end: 'ok', messages: Array(6).fill(MIB) });
    }
  });

  it('leaving a loop keeps the channel open, and two loops share the messages', async () => {
    const [near, far] = await open(pair());
    for (const word of 'abcde') await near.send(word);
    expect(await first(far)).toBe('a');
    const loops = [drain(far), drain(far)];
    await near.close();
    expect((await Promise.all(loops)).flatMap(({ messages }) => messages).sort()).toEqual([
      ...'bcde',
    ]);
  });

  it('a message over the limit is a RangeError, which ends both sides', async () => {
    const [near, far] = await open(pair(), {}, { maxMessageBytes: 70_000 });
    for (const length of [70_000, 70_001, 1]) near.send(new Uint8Array(length));
    expect(await drain(far, lengthOf)).toEqual({ end: 'RangeError', messages: [70_000] });
    expect(await drain(near)).toEqual({ end: CLOSED, messages: [] });
    expect(await outcomesOf([near.send(''), far.send(''), near.close(), far.close()])).toEqual([
      CLOSED,
      CLOSED,
      'ok',
      'ok',
    ]);
  });
});

it('send refuses a wrong type, and the channel goes on', async () => {
  const [near, far] = await open(socketPair());
  await expect(near.send(new ArrayBuffer(1))).rejects.toThrow(TypeError);
  await near.send('é');
  expect(await first(far)).toBe('é');
});

it.each([
  ['an unknown type', [[4]]],
  ['no type', [[]]],
  ['a second acceptance', [[3]]],
  ['a close with data', [[2, 0]]],
  ['a close in mid-message', [[1], [2]]],
  ['a record over 65,535 bytes', [new Uint8Array(65520)]],
])('%s is DECRYPTION_FAILED, and gets no close record', async (_, records) => {
  const { channel, record, ours } = await openAccepted();
  for (const plain of [[0, 97], ...records, [0, 98]]) record(plain);
  await settle();
  expect([ours.readyState, ours.sent.length]).toEqual([3, 2]);
  expect(await drain(channel)).toEqual({ end: 'DECRYPTION_FAILED', messages: ['a'] });
});

it('a text frame is DECRYPTION_FAILED, and a cut in mid-message CHANNEL_CLOSED', async () => {
  const [texted, cut] = [await openAccepted(), await openAccepted()];
  texted.ours.deliver('hello');
  cut.record(0, 'whole');
  cut.record(1, 'half');
  cut.ours.close();
  expect(await drain(texted.channel)).toEqual({ end: 'DECRYPTION_FAILED', messages: [] });
  expect(await drain(cut.channel)).toEqual({ end: CLOSED, messages: ['whole'] });
});

it('a failed write ends the channel, and keeps what had arrived', async () => {
  const { channel, record, ours } = await openAccepted();
  ours.tamper = () => decodeURI('%');
  record(0, 'kept');
  expect(await outcomeOf(channel.send('lost'))).toBe(CLOSED);
  expect(await drain(channel)).toEqual({ end: CLOSED, messages: ['kept'] });
  expect(ours.readyState).toBe(3);
});

it("a data channel's frames are at most 16 KiB", async () => {
  const sockets = socketPair().map((each) =>
    Object.assign(each, { ordered: true, readyState: 'open' }),
  );
  const [near, far] = await open(sockets);
  await near.send('x'.repeat(1e5));
  expect(await first(far)).toHaveLength(1e5);
  expect(Math.max(...sockets[0].sent.map(lengthOf))).toBe(16384);
});

describe('memory', () => {
  it.each([65536, 0])(
    'sends of %i bytes stop when nobody reads a stream, then go on',
    async (length) => {
      const [near, far] = await open(streamPair());
      let sent = 0;
      while (!(await isPending(near.send(new Uint8Array(length))))) {
        expect(++sent * (length + 128)).toBeLessThan(4 * MIB);
      }
      near.close();
      expect(await drain(far, lengthOf)).toEqual({
        end: 'ok',
        messages: Array(sent + 1).fill(length),
      });
    },
  );

  it("send waits while a socket's buffer is full, and fails if the socket ends", async () => {
    const { channel, ours } = await openAccepted();
    ours.bufferedAmount = 2 * MIB;
    const sent = channel.send('a');
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await isPending(sent)).toBe(true);
    ours.bufferedAmount = 0;
    await vi.advanceTimersByTimeAsync(64);
    await sent;
    ours.bufferedAmount = 2 * MIB;
    const stuck = outcomesOf([channel.send('b'), channel.send('c')]);
    await settle();
    ours.close();
    expect(await stuck).toEqual([CLOSED, CLOSED]);
  });

  it('a socket that cannot be paused is cut 16 MiB past maxMessageBytes', async () => {
    const { channel, record, ours } = await openAccepted({ maxMessageBytes: MIB });
    let sent = 0;
    for (; ours.readyState === 1 && sent < 1000; sent++)
      await settle(record(0, new Uint8Array(60_000)));
    expect(Math.floor((sent * 60_000) / MIB)).toBe(18);
    expect(await drain(channel, lengthOf)).toEqual({
      end: 'RangeError',
      messages: Array(sent).fill(60_000),
    });
  });

  it('so is one that floods a handshake with empty frames', async () => {
    const sockets = socketPair();
    const peer = () => new Promise(() => {});
    const outcomes = outcomesOf(support.start(sockets, {}, { peer, maxMessageBytes: 0 }));
    await settle();
    const empty = new Uint8Array();
    for (let i = 0; i < 140_000; i++) sockets[1].deliver(empty);
    expect(await outcomes).toEqual([CLOSED, 'RangeError']);
  });
});

describe('a peer that never answers a close', () => {
  it('is given 5 s of silence', async () => {
    const { channel, record, ours } = await openAccepted();
    const closed = channel.close();
    await vi.advanceTimersByTimeAsync(4000);
    record(0, 'late');
    await vi.advanceTimersByTimeAsync(4999);
    expect(await isPending(closed)).toBe(true);
    await vi.advanceTimersByTimeAsync(1);
    await closed;
    expect(ours.readyState).toBe(3);
    expect(await drain(channel)).toEqual({ end: CLOSED, messages: ['late'] });
  });

  it('is given 30 s if it keeps talking', async () => {
    const { channel, record } = await openAccepted();
    let seconds = 0;
    for (; (await isPending(channel.close())) && seconds < 99; seconds++) {
      record(1);
      await vi.advanceTimersByTimeAsync(1000);
    }
    expect(seconds).toBe(30);
  });

  it('is given 30 s if it has stopped reading', async () => {
    const [near, far] = await open(streamPair());
    const sends = outcomesOf(Array.from({ length: 6 }, () => near.send(new Uint8Array(MIB))));
    const closed = near.close();
    await settle();
    await vi.advanceTimersByTimeAsync(29_999);
    expect(await isPending(closed)).toBe(true);
    await vi.advanceTimersByTimeAsync(1);
    await closed;
    expect((await sends).at(-1)).toBe(CLOSED);
    expect((await drain(far, lengthOf)).end).toBe(CLOSED);
  });
});
