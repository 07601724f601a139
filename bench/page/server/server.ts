import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { CurveError } from 'binary-curves';
import {
  CONTENT_TYPES,
  ISOLATION,
  type Loopback,
  serve,
} from '../../../ts/tools/system/loopback.ts';
import { paperAssets } from '../../papers/node.ts';
import { CONTENT_SECURITY_POLICY, type Site } from '../site.ts';
import { Bench, catalogue } from './bench.ts';
import { Sessions } from './exchange.ts';
import { HttpError, readJson, refuseOtherOrigins, sendJson } from './http.ts';

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`,
  ...ISOLATION,
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

function sendError(response: ServerResponse, error: unknown): void {
  if (error instanceof HttpError) {
    sendJson(response, error.status, { message: error.message });
  } else if (error instanceof CurveError) {
    sendJson(response, 400, { message: error.message, code: error.code, reason: error.reason });
  } else if (!response.destroyed) {
    console.error(error);
    sendJson(response, 500, { message: 'The server failed; its terminal has the details.' });
  }
}

/** Port 0 takes any free port. */
export function startServer(site: Site, port = 0): Promise<Loopback> {
  const sessions = new Sessions();
  const bench = new Bench();

  /** The papers' modules are compiled only when asked for, so that the server starts at once. */
  async function findFile(path: string): Promise<Uint8Array | undefined> {
    return /^papers-[\w-]+\.wasm$/.test(path) ? (await paperAssets())[path] : site.get(path);
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    refuseOtherOrigins(request);
    const path = request.url?.split('?')[0]?.slice(1) || 'index.html';
    switch (`${request.method} ${path}`) {
      case 'GET api/cases':
        return sendJson(response, 200, await catalogue());
      case 'POST api/bench':
        return bench.run(await readJson(request), response);
      case 'POST api/identity':
        return sendJson(response, 200, sessions.identity(await readJson(request)));
      case 'POST api/exchange':
        return sendJson(response, 200, sessions.open(await readJson(request)));
      case 'POST api/message':
        return sendJson(response, 200, sessions.answer(await readJson(request)));
    }
    const file = ['GET', 'HEAD'].includes(request.method ?? '') && (await findFile(path));
    if (!file) throw new HttpError(404, 'There is nothing here.');
    const type = CONTENT_TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(200, { 'content-type': type }).end(file);
  }

  return serve((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    respond(request, response).catch((error) => sendError(response, error));
  }, port);
}
