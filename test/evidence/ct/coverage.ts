// Finds the source that a secret can reach and that the requests do not run.
//
// It works on clang's IR before any optimisation, so it serves wasm as well as native code, knows
// who calls whom, and tells apart the arms of one expression. Code that a constant rules out is not
// in the IR. A place is a line and column; it can be reached if the call graph leads to its function
// from an entry point that takes a secret.
import { readFileSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { UNIT_SOURCES } from '../../../ts/tools/build/addon.ts';
import { WASM_STACK_BYTES } from '../../../ts/tools/build/archs.ts';
import { compile, link } from '../../../ts/tools/build/compile.ts';
import { toolchainNamed } from '../../../ts/tools/build/wasm-toolchain.ts';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import { ROOT } from '../../support/tools.ts';
import { type Build, flagsFor, linkDriver, writeBlocks, writeInput } from './driver.ts';
import { isPublic, type Request, toBlock } from './request.ts';
import { openModule } from './wasm-core.ts';

/** The members of BcUnit that are functions, in order, with their parameters. */
export function entryPoints(): { name: string; parameters: string }[] {
  const header = readFileSync(join(ROOT, 'native/core/abi.h'), 'utf8');
  const members = [...header.matchAll(/\(\*(\w+)\)\(([^;]*)\);/g)];
  return members.map(([, name, parameters]) => ({ name, parameters }));
}

const AS_IR = [
  ...['-O0', '-S', '-emit-llvm', '-Xclang', '-disable-llvm-passes', '-Qunused-arguments'],
  ...['-gline-tables-only', '-fdebug-compilation-dir=.'],
];

const FUNCTION = /^define [^@]*@([\w.]+)\(.*\{\n[\s\S]*?^\}$/gm;
const namesIn = (text: string) => [...text.matchAll(/@([\w.]+)/g)].map(([, name]) => name);

/** The functions and tables that the secret entry points lead to. */
function reachableIn(ir: string): Set<string> {
  const definitions = [...ir.matchAll(FUNCTION), ...ir.matchAll(/^@([\w.]+) = .*/gm)];
  const uses = new Map(definitions.map(([text, name]) => [name, namesIn(text).slice(1)]));
  // Each translation unit exports one table: a BcUnit, or the batches in lanes.
  const [, table, type] = /^@(bc_\w+) = (?!external).*constant %struct\.(\w+)/m.exec(ir) ?? [];
  let roots = uses.get(table) ?? [];
  if (type === 'BcUnit') {
    const members = entryPoints();
    const functions = roots.filter((name) => !name.startsWith('.str'));
    if (functions.length !== members.length) throw new Error(`${table} lacks an entry point`);
    roots = functions.filter((_, i) => !isPublic(members[i].name));
  }
  const found = new Set(roots);
  for (const name of found) for (const used of uses.get(name) ?? []) found.add(used);
  return found;
}

/** Gives 'file:line:column' for a debug location of the project's own source. */
function placeFinder(ir: string): (id: string) => string | undefined {
  const nodes = new Map([...ir.matchAll(/^!(\d+) = (.*)/gm)].map(([, id, text]) => [id, text]));
  const field = (id: string, name: string) =>
    new RegExp(`\\b${name}: [!"]?([^,")]+)`).exec(nodes.get(id))?.[1];
  return (id) => {
    const file = normalize(field(field(field(id, 'scope'), 'file'), 'filename'));
    const line = field(id, 'line');
    const isOurs = /^(native|wasm|test\/evidence)\//.test(file) && line !== '0';
    return isOurs ? `${file}:${line}:${field(id, 'column')}` : undefined;
  };
}

/** Has each reachable block set its byte of `ran`, and lists the places of each. */
function instrument(ir: string, blocks: string[][]): string {
  const [reachable, placeOf] = [reachableIn(ir), placeFinder(ir)];
  const marked = ir.replace(FUNCTION, (text, name) => {
    if (!reachable.has(name)) return text;
    return text.replace(/([\s\S]*?)^(?= {2}(?:br|ret|switch) )(.*)/gm, (_, body, last) => {
      // A jump's own place is often a closing brace that no path passes.
      const ids = [...body.matchAll(/^ {2}(?!\]).*, !dbg !(\d+)/gm)].map(([, id]) => id);
      const index = blocks.push(ids.flatMap((id) => placeOf(id) ?? [])) - 1;
      return `${body}  store volatile i8 1, ptr getelementptr (i8, ptr @ran, i32 ${index})\n${last}`;
    });
  });
  return `${marked}\n@ran = external hidden global i8\n`;
}

/** Whether each place that a secret can reach in this build has run. */
export async function measure(build: Build, requests: Request[]): Promise<Map<string, boolean>> {
  const { arch, compiler } = build;
  const isWasm = arch.cpu === 'wasm';
  const target = isWasm ? ['--target=wasm32'] : [];
  const blocks: string[][] = [];
  const cpuFlags = isWasm ? [...target, ...arch.flags] : ['-fPIC'];
  const objects = [await compile({ compiler, source: 'test/evidence/ct/ran.c', flags: cpuFlags })];
  for (const source of isWasm ? ['wasm/exports.c'] : UNIT_SOURCES) {
    const flags = [
      ...target,
      ...flagsFor(source, build),
      ...(isWasm ? ['-fno-PIC'] : []),
      ...AS_IR,
    ];
    const ir = readFileSync(await compile({ compiler, source, flags }), 'utf8');
    const marked = writeInput(instrument(ir, blocks), '.ll');
    objects.push(
      await link({ compiler, inputs: [marked], flags: ['-c', ...cpuFlags], extension: '.o' }),
    );
  }
  const ran = isWasm
    ? await runWasm(compiler, objects, requests)
    : await runNative(build, objects, requests);
  if (blocks.length > ran.length) throw new Error('ran.c has too few bytes');
  const places = new Map<string, boolean>();
  blocks.forEach((block, i) => {
    for (const place of block) places.set(place, places.get(place) || ran[i] === 1);
  });
  return places;
}

async function runNative(build: Build, objects: string[], requests: Request[]) {
  const program = await linkDriver(build, objects);
  return Buffer.from((await runToEnd(program, ['taint', writeBlocks(requests)])).stderr);
}

async function runWasm(compiler: string, inputs: string[], requests: Request[]) {
  const { linker, linkFlags } = await toolchainNamed(compiler);
  // Unoptimised frames are large.
  const flags = [...linkFlags(64 * WASM_STACK_BYTES), '--export=ran'];
  const module = openModule(await link({ compiler: linker, inputs, flags }));
  for (const request of requests) module.answer(toBlock(request));
  return module.memory.subarray((module.exports.ran as WebAssembly.Global).value);
}
