// An echo server on gls254, by `ws` and by TCP, for clients that run channel-talk.js.
import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { Duplex } from 'node:stream';
import { accept, type Transport } from 'binary-curves/channel';
import { gls254 } from 'binary-curves/gls254';
import { expect, onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { serve } from '../../ts/tools/system/loopback.ts';
// @ts-expect-error It is plain JavaScript, since browsers and other runtimes load it as it is.
import { echo, LENGTHS } from './channel-talk.js';

/** It stops with the test. `respond` answers plain HTTP. */
export async function serveEcho(respond: RequestListener = () => {}) {
  const { secretKey: identity, publicKey } = gls254.keygen();
  const visits: Promise<unknown>[] = [];
  async function answer(transport: Transport) {
    const channel = await accept(gls254, transport, { identity, peer: () => true });
    await echo(channel);
    return { id: String(channel.id), key: String(channel.peerPublicKey) };
  }
  const welcome = (transport: Transport) =>
    visits.push(answer(transport).catch(({ code }) => code));

  const http = await serve(respond);
  new WebSocketServer({ server: http.server }).on('connection', welcome);
  const tcp = createServer((socket) => welcome(Duplex.toWeb(socket)));
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    await Promise.all([http.close(), once(tcp.close(), 'close')]);
  });

  return {
    page: http.url,
    /** What a client needs, as JSON can carry it. */
    address: {
      url: http.url.replace('http', 'ws'),
      port: (tcp.address() as AddressInfo).port,
      key: [...publicKey],
    },
    /** Checks the report of a `visit` against what the server saw. */
    async expectVisit(report: { id: string; key: string }, intact = LENGTHS.length) {
      expect(report).toMatchObject({ intact, refusal: 'AUTHENTICATION_FAILED' });
      const seen = await Promise.all(visits.splice(0, 2));
      expect(seen).toEqual([{ id: report.id, key: report.key }, 'CHANNEL_CLOSED']);
    },
  };
}
