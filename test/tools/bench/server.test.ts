// The page's server, without a browser: what it refuses.

import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startServer } from '../../../bench/page/server/server.ts';
import type { Loopback } from '../../../ts/tools/system/loopback.ts';
import { generated } from '../../support/vectors.ts';

const CASE = 'gls254/keygen/wasm-simd';

let server: Loopback;
beforeAll(async () => {
  server = await startServer(new Map([['index.html', Buffer.from('page')]]));
});
afterAll(() => server.close());

async function begin(path, body?, headers = {}) {
  const method = body === undefined ? 'GET' : 'POST';
  const sent = request(server.url, {
    path,
    method,
    agent: false,
    headers: { 'content-type': 'application/json', ...headers },
  });
  const [response] = await once(
    sent.end(typeof body === 'object' ? JSON.stringify(body) : body),
    'response',
  );
  return response;
}

async function call(path, body?, headers = {}) {
  const response = await begin(path, body, headers);
  return { status: response.statusCode, body: await text(response) };
}

it.each([
  { origin: 'https://example.com' },
  { origin: 'null' },
  { origin: 'http://127.0.0.1:1' },
  { host: 'example.com' },
  { 'sec-fetch-site': 'cross-site' },
  { 'sec-fetch-site': 'same-site' },
])('refuses a request with %j', async (headers) => {
  expect((await call('/api/cases', undefined, headers)).status).toBe(403);
  expect((await call('/api/bench', { cases: [CASE], seconds: 0.01 }, headers)).status).toBe(403);
});

it('lets another site link to the page', async () => {
  const headers = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
  expect(await call('/', undefined, headers)).toEqual({ status: 200, body: 'page' });
});

it.each([
  ['/package.json', undefined, 404, 'nothing here'],
  ['/../package.json', undefined, 404, 'nothing here'],
  ['/api/bench', { cases: [CASE, 'gls254/keygen/other'], seconds: 1 }, 400, 'no case'],
  ['/api/bench', { cases: ['constructor'], seconds: 1 }, 400, 'no case'],
  ['/api/bench', { cases: CASE, seconds: 1 }, 400, 'list of case names'],
  ['/api/bench', { cases: [CASE], seconds: 1e9 }, 400, 'seconds'],
  ['/api/bench', '{', 400, 'JSON object'],
  ['/api/bench', 'null', 400, 'JSON object'],
  ['/api/bench', ' '.repeat(70_000), 413, 'over'],
  ['/api/exchange', { curve: 'p256', publicKey: '00' }, 400, 'must be one of'],
  ['/api/identity', { curve: 'constructor' }, 400, 'must be one of'],
  ['/api/exchange', { curve: 'gls254', publicKey: 'xyz' }, 400, 'hex'],
  ['/api/message', { session: 'none', iv: '', ciphertext: '' }, 404, 'forgotten'],
])('refuses a bad request to %s (%#)', async (path, body, status, cause) => {
  expect(await call(path, body)).toEqual({ status, body: expect.stringContaining(cause) });
});

it('refuses a body that a form could send', async () => {
  expect((await call('/api/exchange', '{}', { 'content-type': 'text/plain' })).status).toBe(415);
});

it('checks a K-283 key before OpenSSL sees it, and refuses a forged message', async () => {
  const { invalidPublicKeys, ecdh } = generated('k283-edge');
  const outside = invalidPublicKeys.find(({ note }) => note === 'order 2n');
  const refused = await call('/api/exchange', { curve: 'sect283k1', publicKey: outside.key });
  expect(JSON.parse(refused.body)).toMatchObject({ reason: 'not-in-subgroup' });

  const opened = await call('/api/exchange', { curve: 'sect283k1', publicKey: ecdh[0].public });
  const { session } = JSON.parse(opened.body);
  for (const ciphertext of ['', '00', '00'.repeat(20)]) {
    const forged = await call('/api/message', { session, iv: '00'.repeat(12), ciphertext });
    expect(forged).toEqual({ status: 400, body: expect.stringContaining('could not decrypt') });
  }
});

it('runs one benchmark at a time, and drops it when the page hangs up', async () => {
  const brief = () => call('/api/bench', { cases: [CASE], seconds: 0.01 });
  const long = await begin('/api/bench', { cases: [CASE], seconds: 60 });
  expect((await brief()).status).toBe(409);
  long.destroy();
  await expect
    .poll(async () => (await brief()).body, { timeout: 20_000 })
    .toContain('"type":"done"');
});
