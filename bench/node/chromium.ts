// Finds and starts the system's Chromium. Playwright's own download is never used.

import { existsSync } from 'node:fs';
import { type Browser, chromium } from 'playwright-core';
import { findProgram } from '../../ts/tools/system/programs.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const USUAL_PLACES = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

export function findChromium(): string | undefined {
  return process.env.CHROMIUM || (findProgram(...NAMES) ?? USUAL_PLACES.find(existsSync));
}

/**
 * Each new window would load the address bar's pop-ups, which takes a core for a second or more.
 * That flag replaces Playwright's own list, so the other two keep Chromium's services off the network.
 */
export const QUIET_FLAGS = [
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
];

export async function launchChromium(args: readonly string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new Error('Chromium was not found: put it on PATH, or set CHROMIUM to its executable.');
  }
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...args] });
}
