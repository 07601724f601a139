// `npm run test:quick [-- FILE...]`: `npm test` on three curves and two backends, for the edit loop.
import { spawnSync } from 'node:child_process';
import { runnableArchs } from './build/archs.ts';
import { ROOT } from './build/paths.ts';

// With no C compiler there is no native backend.
const [fastest] = await runnableArchs().catch(() => []);
const env = {
  BINARY_CURVES_CURVES: 'gls254,k283,k163',
  BINARY_CURVES_BACKENDS: `${fastest?.backend ?? 'wasm-scalar'},wasm-simd`,
  ...process.env,
};
const args = [process.env.npm_execpath as string, 'test', '--', ...process.argv.slice(2)];
process.exitCode =
  spawnSync(process.execPath, args, { cwd: ROOT, env, stdio: 'inherit' }).status ?? 1;
