// Transports in memory, and a peer that writes whatever records a test tells it to.
import { accept, connect } from 'binary-curves/channel';
import { Handshake } from '../../../ts/src/protocols/channel/noise.ts';
import { suiteOf } from '../../../ts/src/protocols/channel/suite.ts';
import { TARGETS } from '../../support/curves.ts';
import { describeOutcome } from '../../support/errors.ts';

export const [{ curve }] = TARGETS;
export const [client, server, stranger] = [1, 2, 3].map(() => curve.keygen());
export const CLIENT = { identity: client.secretKey, peer: server.publicKey };
export const SERVER = { identity: server.secretKey, peer: client.publicKey };
export const MIB = 1 << 20;
const EMPTY = new Uint8Array();

/** As the platform's WebSocket, which cannot be paused. `tamper` maps a frame to those that arrive. */
export class FakeSocket extends EventTarget {
  readyState: number | string = 1;
  bufferedAmount = 0;
  sent: Uint8Array[] = [];
  other: FakeSocket;
  tamper = (frame, _index): unknown[] => [frame];

  send(frame) {
    if (this.readyState === 0) throw new Error('still opening');
    for (const data of this.tamper(frame.slice(), this.sent.push(frame) - 1)) {
      this.other.deliver(data instanceof Uint8Array ? data.slice().buffer : data);
    }
  }

  deliver(data) {
    if (this.readyState !== 3) this.dispatchEvent(Object.assign(new Event('message'), { data }));
  }

  close() {
    for (const side of [this, this.other]) {
      if (side.readyState === 3) continue;
      side.readyState = 3;
      queueMicrotask(() => side.dispatchEvent(new Event('close')));
    }
  }
}

export function socketPair(): [FakeSocket, FakeSocket] {
  const [a, b] = [new FakeSocket(), new FakeSocket()];
  [a.other, b.other] = [b, a];
  return [a, b];
}

/** `rechunk` maps each write of the first side to the chunks that the second reads. */
export function streamPair(rechunk = (chunk) => [chunk]) {
  const there = new TransformStream({
    transform(chunk, controller) {
      for (const piece of rechunk(chunk)) controller.enqueue(piece);
    },
  });
  const back = new TransformStream();
  return [
    { readable: back.readable, writable: there.writable },
    { readable: there.readable, writable: back.writable },
  ];
}

export function start([a, b], ours = {}, theirs = {}) {
  return [connect(curve, a, { ...CLIENT, ...ours }), accept(curve, b, { ...SERVER, ...theirs })];
}

export const open = (...args: Parameters<typeof start>) => Promise.all(start(...args));

/** 'ok', a CurveError's code, or another error's name. */
export function outcomeOf(promise: Promise<unknown>) {
  return promise.then(
    () => 'ok',
    (error) => (describeOutcome(error) === error ? error.name : describeOutcome(error)),
  );
}

export const outcomesOf = (promises) => Promise.all(promises.map(outcomeOf));

export const text = (bytes) => Buffer.from(bytes).toString();

/** All that a loop gives, and how it ends. */
export async function drain(channel, map = text) {
  const messages = [];
  const loop = async () => {
    for await (const message of channel) messages.push(map(message));
  };
  return { end: await outcomeOf(loop()), messages };
}

export async function first(channel) {
  for await (const message of channel) return text(message);
}

/** Lets everything happen that needs no timer. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export async function isPending(promise) {
  const pending = Symbol();
  return (await Promise.race([outcomeOf(promise), settle().then(() => pending)])) === pending;
}

/** The package's `connect`, against a responder that has finished XX and has sent no record yet. */
export async function openRaw(options = {}, payload = EMPTY) {
  const [ours, socket] = socketPair();
  const connecting = connect(curve, ours, { ...CLIENT, ...options });
  connecting.catch(() => {});
  const prologue = Buffer.from('binary-curves/channel/1');
  const handshake = new Handshake(suiteOf(curve), 'XX', false, prologue, server);
  await settle();
  await handshake.read(ours.sent[0]);
  socket.send(await handshake.write(payload));
  await settle();
  if (payload.length > 0) return { connecting };
  await handshake.read(ours.sent[1]);
  const { sending } = handshake.split();
  const record = (...parts) => {
    const plain = parts.map((part) => Buffer.from(typeof part === 'number' ? [part] : part));
    ours.deliver(sending.encrypt(EMPTY, plain));
  };
  return { connecting, record, ours };
}

export async function openAccepted(options = {}) {
  const raw = await openRaw(options);
  raw.record(3);
  return { ...raw, channel: await raw.connecting };
}
