// Node to Node on real sockets.
import { once } from 'node:events';
import net from 'node:net';
import { Duplex, PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { accept, connect } from 'binary-curves/channel';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { serve } from '../../../ts/tools/system/loopback.ts';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import { serveEcho } from '../../support/channel-server.ts';
import { isBuilt } from '../../support/curves.ts';
import { CLIENT, curve, drain, MIB, outcomeOf, SERVER, settle } from './support.ts';

it.runIf(isBuilt('gls254'))('a process talks by ws and by TCP, and then can exit', async () => {
  const server = await serveEcho();
  const script = `
    import net from 'node:net';
    import { Duplex } from 'node:stream';
    import { connect } from 'binary-curves/channel';
    import { gls254 } from 'binary-curves/gls254';
    import { WebSocket } from 'ws';
    import { visit } from './test/support/channel-talk.js';
    const { url, port, key } = ${JSON.stringify(server.address)};
    const opens = [() => new WebSocket(url), () => Duplex.toWeb(net.connect(port, '127.0.0.1'))];
    for (const open of opens) console.log(JSON.stringify(await visit(connect, gls254, key, open)));`;
  // A handshake's or a close's timer, left behind, would run for 30 s.
  const args = ['--input-type=module', '-e', script];
  const { stdout, stderr } = await runToEnd(process.execPath, args, { timeout: 29_000 });
  expect(stderr).toBe('');
  const reports = stdout.trim().split('\n');
  expect(reports).toHaveLength(2);
  for (const report of reports) await server.expectVisit(JSON.parse(report));
});

/** Each gives the client's transport, a promise of the server's channel, and a way to cut. */
async function byWs() {
  const { server, url, close } = await serve(() => {});
  onTestFinished(close);
  const accepting = new Promise((resolve) => {
    new WebSocketServer({ server }).on('connection', (each) =>
      resolve(accept(curve, each, SERVER)),
    );
  });
  const socket = new WebSocket(url);
  return { transport: socket, accepting, cut: () => socket.terminate() };
}

async function byTcp() {
  const server = net.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const accepting = once(server, 'connection').then(([each]) =>
    accept(curve, Duplex.toWeb(each), SERVER),
  );
  const socket = net.connect(server.address().port, '127.0.0.1');
  return { transport: Duplex.toWeb(socket), accepting, cut: () => socket.destroy() };
}

describe.each([byWs, byTcp])('%o', (listen) => {
  it('a sender waits for a side that does not read, and nothing is lost', async () => {
    const { transport, accepting } = await listen();
    const [near, far] = await Promise.all([connect(curve, transport, CLIENT), accepting]);
    const message = new Uint8Array(MIB);
    let sent = 1;
    while (!(await Promise.race([near.send(message), sleep(300, 'stalled')]))) {
      // The kernel's buffers take most of this.
      expect(sent++).toBeLessThan(30);
    }
    near.close();
    expect(await drain(far, ({ length }) => length)).toEqual({
      end: 'ok',
      messages: Array(sent).fill(MIB),
    });
    expect((await drain(near)).end).toBe('ok');
  });

  it('a cut is CHANNEL_CLOSED on both sides', async () => {
    const { transport, accepting, cut } = await listen();
    const sides = await Promise.all([connect(curve, transport, CLIENT), accepting]);
    cut();
    for (const side of sides) expect((await drain(side)).end).toBe('CHANNEL_CLOSED');
  });
});

it('a refused connection is CHANNEL_CLOSED, with the cause', async () => {
  const { url, close } = await serve(() => {});
  await close();
  const opens = [
    () => new WebSocket(url),
    () => Duplex.toWeb(net.connect(new URL(url).port, '127.0.0.1')),
  ];
  for (const open of opens) {
    await expect(connect(curve, open(), CLIENT)).rejects.toMatchObject({
      code: 'CHANNEL_CLOSED',
      message: expect.stringContaining('ECONNREFUSED'),
    });
  }
});

// Node 20 would throw from inside Duplex.toWeb, where nobody can catch it.
it('a flood of rubbish ends a Node stream, and not the process', async () => {
  const socket = new PassThrough();
  for (let i = 0; i < 100; i++) socket.write(Buffer.alloc(65536, 255));
  const transport = Duplex.toWeb(socket);
  await settle();
  expect(await outcomeOf(accept(curve, transport, SERVER))).toBe('AUTHENTICATION_FAILED');
  await sleep(5);
  expect(socket.destroyed).toBe(true);
});
