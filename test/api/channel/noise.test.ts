// The protocol against others' Noise: the published vectors, and dissononce on one of our curves.
import { spawn } from 'node:child_process';
import * as crypto from 'node:crypto';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { accept, connect } from 'binary-curves/channel';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Handshake } from '../../../ts/src/protocols/channel/noise.ts';
import { run } from '../../../ts/tools/system/programs.ts';
import { fromHex, seededBytes, toHex } from '../../support/bytes.ts';
import { targetsOf } from '../../support/curves.ts';
import { published } from '../../support/vectors.ts';
import { drain, first } from './support.ts';

const EMPTY = new Uint8Array();

function x25519(ephemeral: string) {
  const der = (prefix, key) => ({ key: Buffer.concat([fromHex(prefix), key]), format: 'der' });
  const secret = (key) =>
    crypto.createPrivateKey({ ...der('302e020100300506032b656e04220420', key), type: 'pkcs8' });
  const point = (key) =>
    crypto.createPublicKey({ ...der('302a300506032b656e032100', key), type: 'spki' });
  const pairOf = (hex) => {
    const { x } = secret(fromHex(hex)).export({ format: 'jwk' });
    return { secretKey: fromHex(hex), publicKey: Buffer.from(x, 'base64url') };
  };
  const hkdf = (salt, input) => new Uint8Array(crypto.hkdfSync('sha256', input, salt, '', 64));
  return {
    pairOf,
    name: '25519',
    publicKeyBytes: 32,
    keygen: () => pairOf(ephemeral),
    exchange: (salt, ours, theirs) =>
      hkdf(salt, crypto.diffieHellman({ privateKey: secret(ours), publicKey: point(theirs) })),
    expand: (salt) => hkdf(salt, EMPTY),
    hash: (...parts) => crypto.createHash('sha256').update(Buffer.concat(parts)).digest(),
  };
}

const vectors = published('noise-cacophony')?.vectors;

it.runIf(vectors).each(['NX', 'XX'])(
  '%s gives the published bytes with X25519',
  async (pattern) => {
    const vector = vectors.find(({ protocol_name }) => protocol_name.includes(pattern));
    const sides = ['init', 'resp'].map((role) => {
      const suite = x25519(vector[`${role}_ephemeral`]);
      const keys = vector[`${role}_static`] && suite.pairOf(vector[`${role}_static`]);
      return new Handshake(
        suite,
        pattern,
        role === 'init',
        fromHex(vector[`${role}_prologue`]),
        keys,
      );
    });
    let ciphers: ReturnType<Handshake['split']>[];
    expect(vector.messages).toHaveLength(6);
    for (const [i, { payload, ciphertext }] of vector.messages.entries()) {
      const [from, to] = [i % 2, 1 - (i % 2)];
      if (sides[0].isDone) ciphers ??= sides.map((side) => side.split());
      const [written, read] = ciphers
        ? [
            ciphers[from].sending.encrypt(EMPTY, [fromHex(payload)]),
            ciphers[to].receiving.decrypt(EMPTY, fromHex(ciphertext)),
          ]
        : [sides[from].write(fromHex(payload)), sides[to].read(fromHex(ciphertext))];
      expect([toHex(await written), toHex(await read)]).toEqual([ciphertext, payload]);
    }
    expect(sides.map(({ hash }) => toHex(hash))).toEqual(Array(2).fill(vector.handshake_hash));
  },
);

// Debian's packages are for its own Python, whichever is first on PATH.
const PYTHON = '/usr/bin/python3';
const hasDissononce = (await run(PYTHON, ['-c', 'import dissononce'])).status === 0;
if (!hasDissononce) {
  if (process.env.CI === 'true') throw new Error('CI needs python3-dissononce');
  console.warn('python3-dissononce is not installed: skipping the tests that need it');
}

describe.runIf(hasDissononce).each(targetsOf('sect283k1'))('dissononce and $label', (target) => {
  const { curve } = target;
  const [ours, theirs] = [curve.keygen(), curve.keygen()];

  /** The peer first sends the handshake hash and the key that it saw, and then echoes. */
  async function meet(pattern: string, isInitiator: boolean) {
    const role = isInitiator ? 'responder' : 'initiator';
    const script = join(import.meta.dirname, 'dissononce_peer.py');
    const child = spawn(PYTHON, [script, pattern, role, toHex(theirs.secretKey), 'für tests'], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill());
    const transport = {
      readable: Readable.toWeb(child.stdout),
      writable: Writable.toWeb(child.stdin),
    };
    const [weHaveKey, theyHaveKey] = [
      pattern === 'XX' || !isInitiator,
      pattern === 'XX' || isInitiator,
    ];
    const channel = await (isInitiator ? connect : accept)(curve, transport, {
      identity: weHaveKey ? ours.secretKey : undefined,
      peer: theyHaveKey ? theirs.publicKey : 'anonymous',
      context: 'für tests',
    });
    expect(channel.peerPublicKey).toEqual(theyHaveKey ? theirs.publicKey : undefined);
    expect(await first(channel)).toBe(
      `${toHex(channel.id)} ${weHaveKey ? toHex(ours.publicKey) : ''}`,
    );
    return channel;
  }

  async function expectEcho(channel, messages: Uint8Array[]) {
    const echoed = drain(channel, toHex);
    for (const message of messages) await channel.send(message);
    await channel.close();
    const { end, messages: received } = await echoed;
    expect(end).toBe('ok');
    expect(received.join() === messages.map(toHex).join()).toBe(true);
  }

  it.each([
    ['XX', true],
    ['XX', false],
    ['NX', true],
    ['NX', false],
  ])('talk in %s (we initiate: %s)', async (pattern, isInitiator) => {
    await expectEcho(
      await meet(pattern, isInitiator),
      [0, 1, 65518, 65519, 2e5].map(seededBytes(1)),
    );
  });

  it.runIf(target === targetsOf('sect283k1')[0])('rekey alike in both directions', async () => {
    const messages = Array.from({ length: 65600 }, (_, i) => Uint8Array.of(i));
    await expectEcho(await meet('XX', true), messages);
  });
});
