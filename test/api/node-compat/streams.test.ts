// createSign and createVerify as streams, and where the runtime has none.
import * as node from 'node:crypto';
import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, gzipSync } from 'node:zlib';
import * as compat from 'binary-curves/node-compat';
import { describe, expect, it } from 'vitest';
import { seededBytes } from '../../support/bytes.ts';
import { text } from '../keys/support.ts';
import { expectSame, hideBuiltins } from './support.ts';

const DATA = seededBytes('stream')(100_000);
const KEY = text('pkcs8.pem');
const unzipped = (stream) => pipeline(Readable.from([gzipSync(DATA)]), createGunzip(), stream);

it.each(['pkcs8.pem', 'prime256v1-pkcs8.pem'])(
  'signs what is piped to it, with %s',
  async (name) => {
    const key = text(name);
    const signer = compat.createSign('sha256');
    expect(signer).toBeInstanceOf(Writable);
    await unzipped(signer);
    expect(node.verify('sha256', DATA, key, signer.sign(key))).toBe(true);

    const verdicts = [DATA, Buffer.of()].map(async (signed) => {
      const verifier = compat.createVerify('sha256');
      await unzipped(verifier);
      return verifier.verify(key, node.sign('sha256', signed, key));
    });
    expect(await Promise.all(verdicts)).toEqual([true, false]);
  },
);

it("takes a Writable's options, and emits its events", async () => {
  const signer = compat.createSign('sha256', { highWaterMark: 7, defaultEncoding: 'hex' });
  expect(signer.writableHighWaterMark).toBe(7);
  await once(signer.end('616263'), 'finish');
  expect(node.verify('sha256', Buffer.from('abc'), KEY, signer.sign(KEY))).toBe(true);
});

describe.each([true, false])('node:stream is there: %s', (hasStreams) => {
  const transcript = async (library) => {
    const signer = library.createSign('sha256');
    signer.on?.('error', () => {});
    const order = [];
    const done = (label) => (error) => order.push([label, error?.code]);
    signer.write('a', done('write'));
    signer.write('62', 'hex', done('write hex'));
    order.push('returned');
    await new Promise((resolve) => signer.end('c', resolve));
    await new Promise((resolve) => signer.write('d', (error) => resolve(done('late')(error))));
    return [order, node.verify('sha256', Buffer.from('abc'), KEY, signer.sign(KEY))];
  };

  it('calls back as Node does, and takes no data after the end', async () => {
    if (!hasStreams) hideBuiltins();
    const [order, verdict] = await transcript(compat);
    expect(verdict).toBe(true);
    expect(order.slice(0, 3)).toEqual((await transcript(node))[0].slice(0, 3));
    expect(order[3]).toEqual(['late', 'ERR_STREAM_WRITE_AFTER_END']);
  });

  it.each([['a', 'base32'], [Buffer.of(1), 'base32'], [5]])('refuses write(%o, %o)', (...args) => {
    if (!hasStreams) hideBuiltins();
    expect(expectSame((lib) => lib.createSign('sha256').write(...args))).toHaveProperty('code');
  });
});

it('without node:stream passes for no stream, and for no options of pipeline', async () => {
  hideBuiltins();
  for (const stream of [compat.createSign('sha256'), compat.createVerify('sha256')]) {
    expect(['on', 'once', 'pipe', 'writable'].filter((name) => name in stream)).toEqual([]);
    await expect(unzipped(stream)).rejects.toThrow('call update');
    expect(() => stream.end().write('a')).toThrow('write after end');
  }
});
