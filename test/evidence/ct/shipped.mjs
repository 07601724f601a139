// Runs under valgrind. Taints secret keys in JavaScript, calls the built package, and prints what
// memcheck reported during each call. Only statuses are declassified.
import * as abi from '../../../dist/lib/generated/abi.js';
import { loadCurve, prepareCall } from './calls.mjs';
import { intercept } from './intercept.mjs';
import { declassify, input, isSecret, markPublic, markSecret, reports } from './probe.mjs';

const STATUS_OFFSETS = Array.from(
  { length: abi.MAX_BATCH },
  (_, i) => abi.BLOCK_EXCHANGES + i * abi.EXCHANGE_BYTES + abi.EXCHANGE_STATUS,
);

const isLiftoff = new Function('fn', 'return %IsLiftoffFunction(fn)');
const isTurboFan = new Function('fn', 'return %IsTurboFanFunction(fn)');
const neverOptimise = new Function('fn', '%NeverOptimizeFunction(fn)');

let target;
let lastCore;
let lastRun;

function runAndDeclassify(core) {
  const { block } = core;
  const asked = [block[abi.BLOCK_OPERATION], block[abi.BLOCK_ARGUMENT]];
  const isBatch = [abi.OP_PUBLIC_KEYS, abi.OP_SHARED_SECRETS].includes(asked[0]);
  const offsets = isBatch ? STATUS_OFFSETS.slice(0, block[abi.BLOCK_COUNT]) : [];
  const status = declassify(core.run());
  for (const offset of offsets) markPublic(block.subarray(offset, offset + 1));
  lastCore = core;
  lastRun = { asked, statuses: isBatch ? offsets.map((offset) => block[offset]) : [status] };
  return status;
}

// Optimised, these would test the status before they have made it public.
for (const fn of [runAndDeclassify, declassify]) neverOptimise(fn);
intercept(runAndDeclassify, () => target.file);

function whatRan({ wasm, file }) {
  if (!wasm) return file;
  return isLiftoff(wasm.run) ? 'liftoff' : isTurboFan(wasm.run) && 'turbofan';
}

for (target of input) {
  const curve = await loadCurve(target.name, target.backend);
  // Opens the core first, since a new wasm memory may start a collection.
  prepareCall(curve, target.requests[0])();
  const seen = target.requests.map((request) => {
    const call = prepareCall(curve, request, markSecret);
    const before = reports();
    const outputs = call();
    const found = reports() - before;
    const { asked, statuses } = lastRun;
    if (
      asked[0] !== Reflect.get(abi, `OP_${request.operation.toUpperCase()}`) ||
      asked[1] !== request.argument
    ) {
      throw new Error(`${request.label} reached the core as ${asked}`);
    }
    return { reports: found, statuses, tainted: outputs.every(isSecret) };
  });
  const ran = whatRan(lastCore);
  const { digest } = lastCore;
  console.log(JSON.stringify({ name: curve.name, backend: curve.backend(), ran, digest, seen }));
}
