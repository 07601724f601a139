// The channel on other runtimes' own transports.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { beforeAll, expect, it } from 'vitest';
import { serveEcho } from '../support/channel-server.ts';
import { LENGTHS } from '../support/channel-talk.js';
import { ROOT } from '../support/tools.ts';
import { app, BUN, DENO, NODE_CURRENT, reportOf } from './support.ts';
import { runInWorkerd } from './workerd.ts';

const IMPORTS = `
  import { accept, connect } from 'binary-curves/channel';
  import { gls254 } from 'binary-curves/gls254';
  import { echo, talk, visit } from './channel-talk.js';`;

const NODE_TCP = `(await import('node:stream')).Duplex.toWeb((await import('node:net')).connect(port, '127.0.0.1'))`;
const DENO_TCP = "Deno.connect({ hostname: '127.0.0.1', port })";
const DENO_FLAGS = ['run', '--no-prompt', '--cached-only', '--allow-net=127.0.0.1'];

beforeAll(() =>
  copyFileSync(join(ROOT, 'test/support/channel-talk.js'), join(app, 'channel-talk.js')),
);

it.for([
  ['the current Node', NODE_CURRENT, [], NODE_TCP],
  ['Bun', BUN, ['--no-install'], NODE_TCP],
  ['Deno', DENO, DENO_FLAGS, DENO_TCP],
])('%s talks to Node by its WebSocket and by TCP', async ([, program, flags, tcp], { skip }) => {
  if (!program) skip();
  const server = await serveEcho();
  const script = `${IMPORTS}
    const { url, port, key } = ${JSON.stringify(server.address)};
    const by = (open) => visit(connect, gls254, key, open);
    console.log(JSON.stringify([await by(() => new WebSocket(url)), await by(async () => ${tcp})]));`;
  writeFileSync(join(app, 'channel-visit.js'), script);
  const env = { DENO_NO_UPDATE_CHECK: '1', DENO_DIR: join(app, '.deno') };
  const reports = await reportOf(program, [...flags, 'channel-visit.js'], { env });
  expect(reports).toHaveLength(2);
  for (const report of reports) await server.expectVisit(report);
});

it('workerd talks over a WebSocketPair and over its streams', async () => {
  const contents = `${IMPORTS}
    async function over([near, far]) {
      const { secretKey: identity, publicKey: peer } = gls254.keygen();
      const served = accept(gls254, far, { identity, peer }).then(echo);
      const { intact } = await talk(await connect(gls254, near, { identity, peer }));
      await served;
      return intact;
    }
    export default {
      async test() {
        const sockets = Object.values(new WebSocketPair());
        for (const socket of sockets) socket.accept();
        const pipes = [new IdentityTransformStream(), new IdentityTransformStream()];
        const streams = [0, 1].map((i) => ({ readable: pipes[i].readable, writable: pipes[1 - i].writable }));
        console.log(JSON.stringify([await over(sockets), await over(streams)]));
      },
    };`;
  const cwd = join(app, 'out/channel-workerd');
  buildSync({
    stdin: { contents, resolveDir: app },
    outfile: join(cwd, 'workerd.js'),
    bundle: true,
    format: 'esm',
    conditions: ['workerd'],
    loader: { '.wasm': 'copy' },
  });
  expect(await runInWorkerd(cwd)).toEqual([LENGTHS.length, LENGTHS.length]);
});
