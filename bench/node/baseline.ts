// Another commit's build, to time beside this checkout's: `--against`.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Arch } from '../../ts/tools/build/archs.ts';
import { HOST_COMPILER } from '../../ts/tools/build/compile.ts';
import { ask } from '../../ts/tools/build/jobs.ts';
import { CACHE } from '../../ts/tools/build/paths.ts';
import type { Manifest } from '../../ts/tools/build/plan.ts';
import { buildIn } from '../../ts/tools/checkout.ts';
import type { Library } from '../cases/ours.ts';
import { UsageError } from './command.ts';
import { ROOT } from './environment.ts';

export interface Baseline extends Library {
  readonly commit: string;
  /** Its checkout, within which 'binary-curves' means that build. */
  readonly folder: string;
  readonly getPortableCurve: Library['getCurve'];
}

/** A build writes it last. */
const MANIFEST = 'build/manifest.json';
const ENTRIES = [
  'binary-curves',
  'binary-curves/portable',
  'binary-curves/ecdsa',
  'binary-curves/hpke',
];

function commitIn(folder: string, name: string): string | undefined {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
  return ask('git', '-C', folder, ...args)?.slice(0, 7);
}

/** Only an unchanged checkout goes by its commit's name. */
function nameOf(folder: string): string {
  const status = ['--no-optional-locks', '-C', folder, 'status', '--porcelain', '-uno'];
  const isUnchanged = existsSync(join(folder, '.git')) && ask('git', ...status) === '';
  return (isUnchanged && commitIn(folder, 'HEAD')) || basename(folder);
}

/** With this checkout's compiler, and its curves and backends: a build's size affects its start. */
async function buildCommit(commit: string): Promise<string> {
  const manifest = readFileSync(join(ROOT, MANIFEST), 'utf8');
  const selection = createHash('sha256')
    .update(manifest + HOST_COMPILER)
    .digest('hex')
    .slice(0, 8);
  const folder = join(ROOT, 'build/bench', `${commit}-${selection}`);
  if (existsSync(join(folder, MANIFEST))) return folder;

  console.error(`Building ${commit} in ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const input = execFileSync('git', ['archive', commit], { cwd: ROOT, maxBuffer: 1 << 28 });
  execFileSync('tar', ['-xf', '-'], { cwd: folder, input });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');

  const { curves, backends }: Manifest = JSON.parse(manifest);
  const { ARCHS } = await import(pathToFileURL(join(folder, 'ts/tools/build/archs.ts')).href);
  const known = backends.filter((name) => ARCHS.some(({ backend }: Arch) => backend === name));
  const args = ['--steps', 'core', '--curves', curves.join(), '--backends', known.join()];
  await buildIn(folder, args, { BINARY_CURVES_CACHE: CACHE });
  return folder;
}

async function load(folder: string, commit: string): Promise<Baseline> {
  // Node resolves a package's own name only from within it.
  const script = `for (const entry of ${JSON.stringify(ENTRIES)}) console.log(import.meta.resolve(entry))`;
  const urls = execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
    cwd: folder,
    encoding: 'utf8',
  });
  const [{ getCurve }, portable, ecdsa, hpke] = await Promise.all(
    urls
      .trim()
      .split('\n')
      .map((url) => import(url)),
  );
  return { commit, folder, getCurve, getPortableCurve: portable.getCurve, ecdsa, hpke };
}

/** `name` is a checkout that is already built, or a commit, which is built once under build/. */
export async function openBaseline(name: string): Promise<Baseline> {
  // npm runs its scripts in the root, wherever the command was typed.
  const folder = resolve(process.env.INIT_CWD ?? '.', name);
  if (existsSync(join(folder, MANIFEST))) return load(folder, nameOf(folder));
  const commit = commitIn(ROOT, name);
  if (!commit) throw new UsageError(`“${name}” is neither a commit nor a built checkout.`);
  return load(await buildCommit(commit), commit);
}
