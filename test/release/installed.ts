// node --import tsx test/release/installed.ts FOLDER
// Runs the vectors on every backend of the package that FOLDER has installed. It needs no compiler
// and no build, so a Mac, Windows or arm64 machine can check a release's tarball.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { selectCurves } from '../../ts/tools/build/plan.ts';
import { checkVectors, VECTOR_SCRIPTS } from '../support/check-vectors.ts';
import { HERE, runNode } from '../support/machines.ts';
import { ROOT } from '../support/tools.ts';

const cwd = resolve(process.argv[2] ?? '.');
for (const path of VECTOR_SCRIPTS) cpSync(join(ROOT, path), join(cwd, path));

// `withBackend` throws with the cause if the addon does not load.
const script = "require('binary-curves').gls254.withBackend('native').backends().join()";
const backends = (await runNode(HERE, ['-p', script], { cwd })).stdout.trim().split(',');
assert.match(backends[0] ?? '', /^native-(?!portable)/, 'The addon found no carry-less multiply');
backends.push('wasm-scalar');
await checkVectors(cwd, selectCurves(), backends);
console.log(`${HERE.host} passes the vectors on ${backends.join(', ')}`);
