// Whether this machine has what a release's checks need, which .ci/packages lists.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ask } from '../build/jobs.ts';
import { ROOT } from '../build/paths.ts';
import { findProgram } from '../system/programs.ts';

/** Throws with the name of every missing package. */
export function requireSystemPackages(): void {
  const lines = readFileSync(join(ROOT, '.ci/packages'), 'utf8').match(/^\w.*/gm) ?? [];
  const missing = lines.flatMap((line) => {
    const [name = '', program] = line.split(' ');
    const isThere = program
      ? findProgram(program)
      : ask('dpkg', '-s', name)?.includes('ok installed');
    return isThere ? [] : name;
  });
  if (missing.length > 0) {
    throw new Error(`A release needs ${missing.join(', ')}. .ci/install installs them.`);
  }
}
