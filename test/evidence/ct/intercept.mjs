// Stands between the package and its cores, to reach the I/O block of the path that ships.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { BLOCK_BYTES } from '../../../dist/lib/generated/abi.js';

function memoise(create) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, create(key)).get(key);
}

function interceptAddon(around, replacement) {
  const { dlopen } = process;
  const load = memoise((file) => {
    const module = { exports: {} };
    dlopen(module, file);
    return module.exports;
  });
  process.dlopen = (module, shipped) => {
    module.exports.open = (curve, backend) => {
      const open = memoise((file) => load(file).open(curve, backend));
      if (!open(shipped)) return undefined;
      return (buffer) => {
        const file = replacement() ?? shipped;
        return around({ run: open(file).bind(null, buffer), block: new Uint8Array(buffer), file });
      };
    };
  };
}

// V8 reserves 10 GiB of addresses for each wasm memory, and valgrind has room for only a few. So
// the package gets a stand-in memory, its block is moved across for each call, and only the latest
// instance is kept.
function interceptWasm(around, replacement) {
  const { Instance, Module } = WebAssembly;
  const digests = new Map();
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      const module = new Module(bytes);
      digests.set(module, hash('sha256', bytes));
      return module;
    },
  });
  const compile = memoise((file) => new WebAssembly.Module(readFileSync(file)));
  let latest;
  const exportsOf = (module) => {
    if (latest?.module !== module) latest = { module, exports: new Instance(module).exports };
    return latest.exports;
  };

  WebAssembly.Instance = new Proxy(Instance, {
    construct(_, [shipped]) {
      const buffer = new ArrayBuffer(exportsOf(shipped).memory.buffer.byteLength);
      const address = exportsOf(shipped).block();
      const block = new Uint8Array(buffer, address, BLOCK_BYTES);
      const run = () => {
        const exports = exportsOf(replacement() ? compile(replacement()) : shipped);
        const inner = new Uint8Array(exports.memory.buffer, exports.block(), BLOCK_BYTES);
        const moveAndRun = () => {
          inner.set(block);
          const status = exports.run();
          block.set(inner);
          inner.fill(0);
          return status;
        };
        return around({
          run: moveAndRun,
          block,
          wasm: exports,
          digest: digests.get(latest.module),
        });
      };
      const __stack_pointer = { value: exportsOf(shipped).__stack_pointer.value };
      return { exports: { run, block: () => address, memory: { buffer }, __stack_pointer } };
    },
  });
}

/**
 * From now on, each core that the package loads runs through `around`, which returns the status. It
 * gets `run`, `block`, and the addon's `file` or the `wasm` exports and the `digest` of their module. `replacement()` may name an
 * addon or a module to run in the core's place.
 */
export function intercept(around, replacement) {
  interceptAddon(around, replacement);
  interceptWasm(around, replacement);
}
