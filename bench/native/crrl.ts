// The crrl crate's GLS254, the fastest native peer, built for this CPU where cargo is present.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { type Case, Unavailable } from '../case.ts';
import { once } from '../cases/schemes.ts';
import { CRRL_CURVE } from '../curves.ts';
import { programWorkload } from './program.ts';

const PROJECT = fileURLToPath(new URL('crrl', import.meta.url));
const TARGET = join(PROJECT, 'target');
const PROGRAM = join(TARGET, 'release', `crrl-rival${process.platform === 'win32' ? '.exe' : ''}`);
const NOTE =
  'crrl 0.9.0: Rust with target-cpu=native and no binding. Its curve has a sparser b (z^27 + 1) than ours. ' +
  'It decodes, multiplies and encodes; the hash in its ECDH method and randomness are left out.';

const build = once(async () => {
  const args = ['build', '--release', '--locked', '--quiet', '--target-dir', TARGET];
  const env = { RUSTFLAGS: '-C target-cpu=native' };
  await runToEnd('cargo', args, { cwd: PROJECT, env }).catch((error) => {
    if (error.code === 'ENOENT') throw new Unavailable('cargo is not installed');
    throw new Unavailable(`cargo could not build it: ${error.stderr.trim().split('\n')[0]}`);
  });
});

/** The first build fetches the crate and takes some seconds. */
export function crrlIsBuilt(): boolean {
  return existsSync(PROGRAM);
}

export function crrlCases(): Case[] {
  return ['shared-secret', 'keygen'].map((operation) => ({
    curve: CRRL_CURVE,
    operation,
    implementation: 'crrl',
    kind: 'rival',
    note: NOTE,
    prepare: () => build().then(() => programWorkload(PROGRAM, operation)),
  }));
}
