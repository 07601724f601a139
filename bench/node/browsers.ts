// Opens a page in each of the system's browsers. Firefox and WebKit have no driver here, so a page
// reports by a request to its server.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { findProgram } from '../../ts/tools/system/programs.ts';
import { findChromium, launchChromium } from './chromium.ts';

export type CloseBrowser = () => Promise<void>;

export interface SystemBrowser {
  name: string;
  /** The Debian packages that provide it. */
  packages: string;
  isInstalled(): boolean;
  open(url: string): Promise<CloseBrowser>;
}

async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, 'exit');
}

/** Runs a browser with `home` as its home folder, which closing it removes. */
async function launch(program: string, args: string[], home: string, env = {}) {
  const child = spawn(program, args, {
    stdio: 'ignore',
    env: { ...process.env, HOME: home, ...env },
  });
  await once(child, 'spawn');
  return async () => {
    await stop(child);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
}

async function openInChromium(url: string): Promise<CloseBrowser> {
  const browser = await launchChromium();
  await (await browser.newPage()).goto(url, { waitUntil: 'commit' });
  return () => browser.close();
}

const findFirefox = () => findProgram('firefox-esr', 'firefox');

function openInFirefox(url: string): Promise<CloseBrowser> {
  const profile = mkdtempSync(join(tmpdir(), 'firefox-'));
  // With no name lookups and no proxy, Firefox's own services reach nothing.
  const preferences = {
    'network.dns.disabled': true,
    'network.proxy.type': 0,
    'network.trr.mode': 5,
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${value});`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const args = ['--headless', '--no-remote', '--profile', profile, url];
  return launch(findFirefox() ?? 'firefox', args, profile);
}

/** WebKitGTK's own small browser, which Debian keeps beside the library. */
function findMiniBrowser(): string | undefined {
  const folders = existsSync('/usr/lib') ? readdirSync('/usr/lib') : [];
  return folders.map((name) => `/usr/lib/${name}/webkit2gtk-4.1/MiniBrowser`).find(existsSync);
}

/** WebKitGTK has no headless mode, so it gets a display of its own. */
async function openInWebKit(url: string): Promise<CloseBrowser> {
  const xvfb = spawn('Xvfb', ['-displayfd', '3', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  try {
    await once(xvfb, 'spawn');
    const signal = AbortSignal.timeout(60_000);
    const [display] = await once(xvfb.stdio[3] as Readable, 'data', { signal });
    const home = mkdtempSync(join(tmpdir(), 'webkit-'));
    const close = await launch(findMiniBrowser() ?? 'MiniBrowser', [url], home, {
      DISPLAY: `:${Number(String(display))}`,
      GDK_BACKEND: 'x11',
      NO_AT_BRIDGE: '1',
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    });
    return () => close().finally(() => stop(xvfb));
  } catch (error) {
    await stop(xvfb);
    throw error;
  }
}

export const CHROMIUM: SystemBrowser = {
  name: 'Chromium',
  packages: 'chromium',
  isInstalled: () => findChromium() !== undefined,
  open: openInChromium,
};

export const FIREFOX: SystemBrowser = {
  name: 'Firefox',
  packages: 'firefox-esr',
  isInstalled: () => findFirefox() !== undefined,
  open: openInFirefox,
};

/** Safari's engine. */
export const WEBKIT: SystemBrowser = {
  name: 'WebKitGTK',
  packages: 'libwebkit2gtk-4.1-0 xvfb',
  isInstalled: () => findMiniBrowser() !== undefined && findProgram('Xvfb') !== undefined,
  open: openInWebKit,
};
