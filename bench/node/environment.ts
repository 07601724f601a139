// Where a Node run happened: the machine, and the versions of everything that it timed.
import { readFileSync } from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Environment } from '../report/report.ts';
import { cpuName } from './cpu.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

function versionIn(folder: string): string {
  return JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8')).version;
}

/** The libraries that run in the browser as well. */
export function libraryVersions(): Record<string, string> {
  return {
    'binary-curves': versionIn('.'),
    'libsodium-wrappers': versionIn('node_modules/libsodium-wrappers'),
    '@noble/curves': versionIn('node_modules/@noble/curves'),
  };
}

export function nodeEnvironment(): Environment {
  return {
    runtime: `Node ${process.versions.node}`,
    machine: `${cpuName()}, ${os.availableParallelism()} cores, ${process.platform} ${process.arch}`,
    versions: {
      ...libraryVersions(),
      'sodium-native': versionIn('node_modules/sodium-native'),
      OpenSSL: process.versions.openssl,
    },
    date: new Date().toISOString(),
  };
}
