// The channel on browsers' own transports, and on WebCrypto.
import { text } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CHROMIUM, FIREFOX } from '../../bench/node/browsers.ts';
import { launchChromium } from '../../bench/node/chromium.ts';
import { serve } from '../../ts/tools/system/loopback.ts';
import { hasBrowser } from '../support/browsers.ts';
import { serveEcho } from '../support/channel-server.ts';
import { LENGTHS } from '../support/channel-talk.js';
import { ROOT } from '../support/tools.ts';

/** A page that runs `code`, and posts any error that nobody handles. */
function pageOf(code: string): string {
  const contents = `
    import { accept, connect } from 'binary-curves/channel';
    import { gls254 } from 'binary-curves/gls254';
    import { echo, talk, visit } from './test/support/channel-talk.js';
    const post = (report) => fetch('/', { method: 'POST', body: JSON.stringify(report) });
    onerror = post;
    onunhandledrejection = ({ reason }) => post(String(reason));
    ${code}`;
  const stdin = { contents, resolveDir: ROOT };
  const { outputFiles } = buildSync({ stdin, bundle: true, format: 'esm', write: false });
  return `<!doctype html><meta charset="utf-8"><script type="module">${outputFiles[0].text}</script>`;
}

for (const browser of [CHROMIUM, FIREFOX]) {
  it.runIf(hasBrowser(browser))(`${browser.name} talks to Node over a WebSocket`, async () => {
    // In Chromium, far enough to rekey while WebCrypto is still at work.
    const extra = browser === CHROMIUM ? 65600 : 0;
    let report: (text: Promise<string>) => void;
    const reported = new Promise((resolve) => (report = resolve));
    const server = await serveEcho((request, response) => {
      if (request.method === 'POST') report(text(request));
      response.setHeader('content-type', 'text/html').end(request.method === 'GET' ? page : '');
    });
    const page = pageOf(`
      const { url, key } = ${JSON.stringify(server.address)};
      const lengths = [${LENGTHS}, ...Array(${extra}).fill(2)];
      post(await visit(connect, gls254, key, () => new WebSocket(url), lengths));`);
    onTestFinished(await browser.open(server.page));
    await server.expectVisit(JSON.parse(await reported), LENGTHS.length + extra);
  });
}

describe.runIf(hasBrowser(CHROMIUM))('Chromium', () => {
  it('talks from tab to tab over a data channel', async () => {
    const page = pageOf(`
      const { secretKey: identity, publicKey } = gls254.keygen();
      const connection = new RTCPeerConnection();
      const remoteKey = (theirs) => Uint8Array.from(theirs.key);
      async function describe() {
        await connection.setLocalDescription();
        while (connection.iceGatheringState !== 'complete') await new Promise((done) => setTimeout(done, 10));
        // Only the candidates on loopback are passed on.
        const { type, sdp } = connection.localDescription;
        return { type, sdp: sdp.replace(/^a=candidate(?!.* 127\\.0\\.0\\.1 ).*\\r\\n/gm, ''), key: [...publicKey] };
      }
      let transport, accepting;
      globalThis.steps = {
        offer() {
          transport = connection.createDataChannel('chat');
          return describe();
        },
        async answer(theirs) {
          accepting = new Promise((resolve) => {
            connection.ondatachannel = ({ channel }) => {
              connection.ondatachannel = null; // the unordered one arrives here too
              resolve(accept(gls254, channel, { identity, peer: remoteKey(theirs) }));
            };
          });
          await connection.setRemoteDescription(theirs);
          return describe();
        },
        async talk(theirs) {
          const connecting = connect(gls254, transport, { identity, peer: remoteKey(theirs) });
          await connection.setRemoteDescription(theirs);
          return { ...(await talk(await connecting)), state: transport.readyState };
        },
        async echo() {
          await echo(await accepting);
          return String((await accepting).id);
        },
        unordered: () =>
          connect(gls254, connection.createDataChannel('', { ordered: false }), { peer: publicKey }).catch(String),
      };`);
    const problems = [];
    const { url, close } = await serve(async (request, response) => {
      if (request.method === 'POST') problems.push(await text(request));
      response.setHeader('content-type', 'text/html').end(page);
    });
    onTestFinished(close);
    // Chromium otherwise leaves loopback out, and hides addresses behind multicast names.
    const browser = await launchChromium([
      '--allow-loopback-in-peer-connection',
      '--disable-features=WebRtcHideLocalIpsWithMdns',
    ]);
    onTestFinished(() => browser.close());
    // With this permission it offers every interface, and not just the default route's.
    const context = await browser.newContext({ permissions: ['microphone'] });
    const [near, far] = await Promise.all(
      [0, 1].map(async () => {
        const tab = await context.newPage();
        await tab.goto(url);
        return (...call) => tab.evaluate(([step, value]) => globalThis.steps[step](value), call);
      }),
    );
    const answer = await far('answer', await near('offer'));
    expect(answer.sdp).toMatch(/^a=candidate.* 127\.0\.0\.1 /m);
    const [report, id] = await Promise.all([near('talk', answer), far('echo')]);
    expect(report).toEqual({ id, intact: LENGTHS.length, state: expect.stringMatching(/^clos/) });
    expect(await near('unordered')).toMatch(/^TypeError: .*ordered/);
    expect(problems).toEqual([]);
  });
});
