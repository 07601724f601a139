// A chat between pages and a Node server, over channels on which both sides prove a long-term key.
//
//   node examples/chat/server.mjs
//
// Open the address that it prints. It needs the packages `ws` and `esbuild`. PORT chooses the port,
// and IDENTITY the file that keeps the server's key, which is made on the first run.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { accept } from 'binary-curves/channel';
import { gls254 } from 'binary-curves/gls254';
import { exportKey, importKeyFor } from 'binary-curves/keys';
import { WebSocketServer } from 'ws';

const { PORT = 8080, IDENTITY = join(import.meta.dirname, '.data/identity.pem') } = process.env;
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const MAX_UNSENT_LINES = 1000;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function loadIdentity() {
  if (!existsSync(IDENTITY)) {
    const pem = exportKey(gls254, gls254.keygen().secretKey, { type: 'pkcs8', format: 'pem' });
    mkdirSync(dirname(IDENTITY), { recursive: true });
    writeFileSync(IDENTITY, pem, { mode: 0o600, flag: 'wx' });
    console.log(`Made the server's key: ${IDENTITY}`);
  }
  return importKeyFor(gls254, readFileSync(IDENTITY)).secretKey;
}

/** The page's script, with the server's public key inside. */
async function bundleClient(publicKey) {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'client.mjs')],
    define: { SERVER_KEY: JSON.stringify([...publicKey]) },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
  });
  return outputFiles[0].text;
}

const identity = loadIdentity();
const bundle = await bundleClient(gls254.getPublicKey(identity)).catch(({ message }) =>
  fail(`The page's bundle could not be built. ${message}`),
);
const files = new Map([
  ['/', ['text/html', readFileSync(join(import.meta.dirname, 'index.html'))]],
  ['/bundle.js', ['text/javascript', bundle]],
]);

const members = new Set();

/** Waits for nobody, so a member who has stopped reading is dropped, and holds up no one else. */
function broadcast(line) {
  for (const member of members) {
    if (++member.unsent > MAX_UNSENT_LINES) member.socket.terminate();
    member.channel.send(line).then(
      () => member.unsent--,
      () => members.delete(member),
    );
  }
}

async function serveMember(socket) {
  const channel = await accept(gls254, socket, {
    identity,
    peer: () => true, // The room is open. A private one would look the key up here.
    context: 'example chat',
    maxMessageBytes: 4096,
  });
  const name = Buffer.from(channel.peerPublicKey).toString('hex', 1, 9);
  const member = { socket, channel, unsent: 0 };
  members.add(member);
  broadcast(`${name} joined`);
  try {
    for await (const message of channel) broadcast(`${name}: ${new TextDecoder().decode(message)}`);
  } finally {
    members.delete(member);
    broadcast(`${name} left`);
  }
}

const server = createServer((request, response) => {
  if (request.url === '/favicon.ico') return response.writeHead(204).end();
  if (!files.has(request.url)) return response.writeHead(404).end();
  const [type, body] = files.get(request.url);
  response.writeHead(200, { 'Content-Type': type, 'Content-Security-Policy': POLICY }).end(body);
});

// No frame of a channel is longer, so `ws` need not buffer a longer one.
const sockets = new WebSocketServer({ server, maxPayload: 65535 });
sockets.on('connection', (socket) =>
  serveMember(socket).catch(({ message }) => console.log(message)),
);
sockets.on('error', ({ code, message }) =>
  fail(code === 'EADDRINUSE' ? `Port ${PORT} is taken: set PORT to another.` : message),
);
server.listen(PORT, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
