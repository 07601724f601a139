// The one HTTP server of the benchmark and the tests.
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

/** With these headers, browsers give a page a finer clock. */
export const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

export const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export interface Loopback {
  readonly server: Server;
  /** It ends with a slash. */
  readonly url: string;
  /** Cuts the open connections too. */
  close(): Promise<void>;
}

/** Port 0 takes any free port. */
export async function serve(respond: RequestListener, port = 0): Promise<Loopback> {
  const server = createServer(respond);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    server,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
