// Opens pages of the installed app in a browser. A page reports by posting JSON to `report`.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { SystemBrowser } from '../../bench/node/browsers.ts';
import { serve } from '../../ts/tools/system/loopback.ts';
import { app } from './support.ts';

export interface Page {
  script: string;
  policy?: string;
}

/** Loads each page in turn, in a frame that goes on to the next when that one has reported. */
async function servePages(pages: Record<string, Page>) {
  const reports = {};
  const names = Object.keys(pages);

  const { server, url, close } = await serve(async (request, response) => {
    const [, name, path] = /^\/([^/]*)\/?(.*)$/.exec(new URL(request.url, 'http://x').pathname);
    const send = (type, body, headers = {}) =>
      response.writeHead(200, { 'content-type': type, ...headers }).end(body);
    if (name === '') {
      const tour = `for (const name of ${JSON.stringify(names)}) {
        document.querySelector('iframe').src = '/' + name + '/';
        await fetch('/' + name + '/reported');
      }`;
      send('text/html', `<iframe></iframe><script type="module">${tour}</script>`);
    } else if (!pages[name]) {
      response.writeHead(404).end();
    } else if (path === '') {
      const { script, policy } = pages[name];
      const headers = policy ? { 'content-security-policy': policy } : {};
      send('text/html', `<script type="module" src="${script}"></script>`, headers);
    } else if (path === 'reported') {
      if (!(name in reports)) await once(server, `reported ${name}`);
      send('text/plain', '');
    } else if (path === 'report') {
      reports[name] = await json(request);
      send('text/plain', '');
      server.emit(name === names.at(-1) ? 'finished' : `reported ${name}`);
    } else if (existsSync(join(app, path))) {
      send('text/javascript', readFileSync(join(app, path)));
    } else {
      response.writeHead(404).end();
    }
  });
  return { server, reports, url, stop: close };
}

/** Each page's report. One that never came is missing. */
export async function visit(browser: SystemBrowser, pages: Record<string, Page>) {
  const { server, reports, url, stop } = await servePages(pages);
  const finished = once(server, 'finished', { signal: AbortSignal.timeout(120_000) }).catch(
    () => {},
  );
  try {
    const close = await browser.open(url);
    await finished;
    await close();
  } finally {
    await stop();
  }
  return reports;
}
