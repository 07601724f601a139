// Whatever happens to the frames, a side gets a prefix of what was sent, and a clean end only with all.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { seededBytes, toHex } from '../../support/bytes.ts';
import { drain, open, outcomeOf, socketPair, start, streamPair } from './support.ts';

const RUNS = { seed: 22, numRuns: 300 };
const lengths = fc.array(fc.oneof({ weight: 8, arbitrary: fc.nat(40) }, fc.constant(70_000)), {
  maxLength: 5,
});

/** Each maps the frame and the one after it to what arrives. */
const CHANGES = {
  drop: (_frame, next) => [next],
  repeat: (frame, next) => [frame, frame, next],
  swap: (frame, next) => [next, frame],
  split: (frame, next, at) => [frame.subarray(0, at), frame.subarray(at), next],
  join: (frame, next) => [Buffer.concat([frame, next])],
  alter: (frame, next, at, bit) => [frame.with(at, frame[at] ^ (1 << bit)), next],
};

it('a changed record ends the channel just there', async () => {
  const kinds = fc.constantFrom(...Object.keys(CHANGES));
  const check = async (sizes, isBackwards, kind, place, offset, bit) => {
    const sockets = socketPair();
    const sides = await open(sockets);
    if (isBackwards) [sockets, sides].map((pair) => pair.reverse());
    const messages = [1, ...sizes].map(seededBytes(place));
    const frames = [];
    sockets[0].tamper = (frame) => frames.push(frame) && [];
    const ends = [];
    for (const message of messages)
      await sides[0].send(message).then(() => ends.push(frames.length));
    const closed = sides[0].close();
    const received = drain(sides[1], toHex);
    await new Promise(setImmediate);
    const i = place % (frames.length - 1);
    frames.splice(i, 2, ...CHANGES[kind](frames[i], frames[i + 1], offset % frames[i].length, bit));
    for (const frame of frames) sockets[1].deliver(frame);
    const intact = kind === 'repeat' ? i + 1 : i;
    const expected = messages.filter((_, k) => ends[k] <= intact).map(toHex);
    expect(await received).toEqual({ end: 'DECRYPTION_FAILED', messages: expected });
    await closed;
    expect((await drain(sides[0])).end).toBe('CHANNEL_CLOSED');
  };
  await fc.assert(
    fc.asyncProperty(lengths, fc.boolean(), kinds, fc.nat(), fc.nat(), fc.nat(7), check),
    RUNS,
  );
});

it('a changed handshake message never gives the client a channel', async () => {
  const kinds = fc.constantFrom('split', 'alter');
  const check = async (turn, kind, offset, bit) => {
    const sockets = socketPair();
    sockets[turn % 2].tamper = (frame, index) =>
      index === turn >> 1
        ? CHANGES[kind](frame, undefined, offset % frame.length, bit).slice(0, -1)
        : [frame];
    const outcomes = await Promise.all(start(sockets).map(outcomeOf));
    if (turn === 3) expect(outcomes[0]).toBe('DECRYPTION_FAILED');
    else expect(outcomes.sort()).toEqual(['AUTHENTICATION_FAILED', 'CHANNEL_CLOSED']);
    expect(sockets[0].readyState).toBe(3);
  };
  await fc.assert(fc.asyncProperty(fc.nat(3), kinds, fc.nat(), fc.nat(7), check), RUNS);
});

it('a stream may be cut into chunks anywhere', async () => {
  const steps = fc.array(fc.oneof(fc.nat(3), fc.nat(70_000)), { minLength: 1 });
  const check = async (sizes, cuts) => {
    let [turn, held] = [0, Buffer.alloc(0)];
    let isHolding = false;
    // Up to three cuts in each write, whose last piece waits for the next write.
    const rechunk = (chunk) => {
      held = Buffer.concat([held, chunk]);
      const take = (length) => {
        const piece = held.subarray(0, length);
        held = held.subarray(length);
        return piece;
      };
      const pieces = [0, 1, 2].map(() => take(cuts[turn++ % cuts.length]));
      return isHolding ? pieces : [...pieces, take(held.length)];
    };
    const [near, far] = await open(streamPair(rechunk));
    const messages = sizes.map(seededBytes(2));
    const received = drain(far, toHex);
    isHolding = true;
    for (const message of messages) await near.send(message);
    isHolding = false;
    await near.close();
    expect(await received).toEqual({ end: 'ok', messages: messages.map(toHex) });
  };
  await fc.assert(fc.asyncProperty(lengths, steps, check), { ...RUNS, numRuns: 100 });
});

it.each([
  ['an empty frame', () => [Uint8Array.of(0, 0)], 'DECRYPTION_FAILED'],
  ['a chunk that is no bytes', () => ['text'], 'CHANNEL_CLOSED'],
  ['an error', () => decodeURI('%'), 'CHANNEL_CLOSED'],
])('%s on a stream ends the channel', async (_, change, end) => {
  let rechunk = (chunk) => [chunk];
  const [near, far] = await open(streamPair((chunk) => rechunk(chunk)));
  rechunk = change;
  near.send('lost');
  expect(await drain(far)).toEqual({ end, messages: [] });
  expect((await drain(near)).end).toBe('CHANNEL_CLOSED');
});
