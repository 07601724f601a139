// The taint check on what ships: the addon's file, and the wasm modules as V8 compiles them.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { decodeInline, encodeInline, fastestSpelling } from '../../../ts/src/engine/inline.ts';
import { prebuildFolder } from '../../../ts/tools/build/addon.ts';
import { archNamed } from '../../../ts/tools/build/archs.ts';
import { moduleName } from '../../../ts/tools/build/wasm.ts';
import { splitAtSwizzles } from '../../../ts/tools/build/wasm-swizzles.ts';
import { BACKENDS, BUILT_CURVES } from '../../support/curves.ts';
import { FULL, isSampled, jsonLines, TIMEOUT } from '../../support/evidence.ts';
import { hasTool, ROOT } from '../../support/tools.ts';
import { scopeOf, writeInput } from './driver.ts';
import { buildPlanted, PLANTED_CURVE } from './plant.ts';
import { jobRequests, secretRequests } from './requests.ts';
import { nodeUnderValgrind, TIER_FLAGS } from './valgrind.ts';
import { expectCaught, expectClean, type Seen } from './verdict.ts';

interface Target {
  name: string;
  backend: string;
  /** wasm-simd has relaxed swizzles unless this is set. */
  isStandard?: boolean;
  isPlanted?: boolean;
  /** Makes only the short list of requests. */
  isBrief?: boolean;
}

type Result = { name: string; backend: string; ran: string; digest?: string; seen: Seen[] };

const ADDON = join(ROOT, prebuildFolder(), 'binary-curves.node');
const CURVES = BUILT_CURVES.map(({ name }) => name);

// valgrind hides VPCLMULQDQ and AVX-512 from the CPU check; matrix.test.ts covers those backends.
const NATIVE = BACKENDS.filter((name) => /^native-(?!vpclmul|avx512)/.test(name));

const WASM = BACKENDS.filter((name) => name.startsWith('wasm'));

// Node takes long to start under valgrind, so each process checks many targets.
const PROCESSES = { turbofan: WASM, liftoff: [...WASM, ...NATIVE] };

const RELAXED_SIMD = fastestSpelling() === 'relaxed' ? [] : ['--experimental-wasm-relaxed-simd'];

function targetsOn(backend: string, tier: string): Target[] {
  // Valgrind is slow, so the fallbacks and the tier that soon gives way take the sample.
  const isLiftoff = WASM.includes(backend) && tier === 'liftoff';
  const isMinor = isLiftoff || /portable|scalar/.test(backend);
  const curves = isMinor ? CURVES.filter(isSampled) : CURVES;
  const targets: Target[] = [
    ...curves.map((name) => ({ name, backend, isBrief: isLiftoff && !FULL })),
    { name: PLANTED_CURVE, backend, isPlanted: true, isBrief: true },
  ];
  if (backend !== 'wasm-simd') return targets;
  const sampled = targets.filter(({ name }) => isSampled(name) || name === PLANTED_CURVE);
  return [...targets, ...sampled.map((target) => ({ ...target, isStandard: true }))];
}

const builtModule = (name: string, backend: string) =>
  `dist/wasm/${moduleName(name, archNamed(backend))}.wasm`;

function withRelaxedSwizzles(file: string): Uint8Array {
  return decodeInline(
    encodeInline(...splitAtSwizzles(readFileSync(resolve(ROOT, file)))),
    'relaxed',
  );
}

/** What to run in place of the core that the package opens, if anything. */
async function replacement({ name, backend, isStandard, isPlanted }: Target) {
  if (!isPlanted) {
    return isStandard ? builtModule(name, backend) : undefined;
  }
  const file = await buildPlanted(backend);
  if (backend !== 'wasm-simd' || isStandard) return file;
  return writeInput(withRelaxedSwizzles(file), '.wasm');
}

/** Of the module that must have run: the replacement, or the built one with the faster swizzles. */
function expectedDigest({ name, backend }: Target, file?: string): string {
  const bytes = file
    ? readFileSync(resolve(ROOT, file))
    : withRelaxedSwizzles(builtModule(name, backend));
  return hash('sha256', bytes);
}

async function prepare(target: Target) {
  const scope = await scopeOf({ curve: target.name, arch: archNamed(target.backend) });
  const requests = secretRequests(target.name, target.isBrief ? { isBrief: true } : scope);
  if (isSampled(target.name) || target.isPlanted) requests.push(...jobRequests(target.name));
  return { ...target, requests, file: await replacement(target) };
}

/** The start of valgrind's log, less the garbage collector's reports from between the calls. */
function withoutCollector(log: string): string {
  const reports = log.split(/^==\d+== $/m);
  return reports
    .filter((report) => !report.includes('IteratePointers'))
    .join('')
    .slice(0, 3000);
}

describe.skipIf(!hasTool('valgrind'))('under valgrind', { timeout: TIMEOUT }, () => {
  for (const tier of ['turbofan', 'liftoff'] as const) {
    const targets = PROCESSES[tier].flatMap((backend) => targetsOn(backend, tier));

    async function runProcess() {
      const input = await Promise.all(targets.map(prepare));
      const flags = [...TIER_FLAGS[tier], ...RELAXED_SIMD];
      const outcome = await nodeUnderValgrind('test/evidence/ct/shipped.mjs', input, flags);
      return { input, results: jsonLines<Result>(outcome), log: withoutCollector(outcome.stderr) };
    }
    let started: ReturnType<typeof runProcess> | undefined;

    targets.forEach(({ name, backend, isStandard, isPlanted }, index) => {
      const isWasm = backend.startsWith('wasm');
      const spelling = backend === 'wasm-simd' && (isStandard ? 'standard' : 'relaxed');
      const where = [backend, spelling, isWasm && `in ${tier}`].filter(Boolean).join(' ');
      const title = isPlanted
        ? `planted branches and an address are caught on ${where}`
        : `${name} on ${where} has no secret branch or address`;

      it(title, async () => {
        started ??= runProcess();
        const { input, results, log } = await started;
        const { requests, file } = input[index];
        const ran = isWasm ? tier : (file ?? ADDON);
        expect(results[index]).toMatchObject({ name, backend, ran });
        if (isWasm) expect(results[index].digest).toBe(expectedDigest(input[index], file));
        (isPlanted ? expectCaught : expectClean)(requests, results[index].seen, log);
      });
    });
  }
});
