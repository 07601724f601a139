// Fetches the runtimes, packs the last build and installs it outside the checkout, as a user would.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from '../../ts/tools/build/paths.ts';
import { CURVES } from '../../ts/tools/curves.ts';
import { casesFor } from '../support/cases.ts';
import { ENTRY_FIXTURES } from './entries.ts';

function npm(cwd: string, ...args: string[]): string {
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline'];
  return execFileSync('npm', [...args, ...flags], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

function installRuntimes() {
  const changed = (path: string) =>
    statSync(join(import.meta.dirname, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // npm writes this file last.
  if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) {
    npm(import.meta.dirname, 'ci');
  }
}

export default function setup({ provide }) {
  const { curves, backends } = JSON.parse(readFileSync(join(ROOT, 'build/manifest.json'), 'utf8'));
  if (curves.length < CURVES.length || !backends.includes('wasm-scalar')) {
    throw new Error('The platform tests need a whole build: run npm run build with no filter');
  }
  installRuntimes();

  const scratch = mkdtempSync(join(tmpdir(), 'binary-curves-'));
  const tarball = join(scratch, npm(ROOT, 'pack', '--silent', '--pack-destination', scratch));
  const app = join(scratch, 'app');
  cpSync(join(import.meta.dirname, 'fixtures'), app, { recursive: true });
  cpSync(join(ROOT, 'test/support/answer.js'), join(app, 'answer.js'));
  writeFileSync(join(app, 'package.json'), '{ "private": true, "type": "module" }');
  npm(app, 'install', tarball);

  // Every curve, and a sample of the long lists, since each engine answers them several times.
  const cases = casesFor(curves).filter(
    (each, i, all) => i % 8 === 0 || each.curve !== all[i - 3]?.curve,
  );
  const generated = {
    ...ENTRY_FIXTURES,
    'cases.js': `export default ${JSON.stringify(cases)};`,
    'cases.cjs': `module.exports = ${JSON.stringify(cases)};`,
  };
  for (const [path, text] of Object.entries(generated)) writeFileSync(join(app, path), text);
  const outfile = join(app, 'use-all.cjs');
  buildSync({ entryPoints: [join(app, 'use-all.js')], outfile, bundle: true, format: 'cjs' });

  provide('installed', { scratch, tarball, app, cases, backends });
  return () => rmSync(scratch, { recursive: true, force: true });
}
