// Replaces, in the compiler's assembly, the instructions that valgrind cannot decode. Every
// branch and every other address is checked as it was compiled.
import { readFileSync, writeFileSync } from 'node:fs';
import { type Compilation, compile, type Tool } from '../../../ts/tools/build/compile.ts';
import { ask, execute } from '../../../ts/tools/build/jobs.ts';

const WIDE_PRODUCT = /^\s*vpclmulqdq\s+(\$\w+), (.+), (%ymm\d+), (%ymm\d+)\s*(?:#.*)?$/gm;

/** Two 128-bit products through fixed memory, changing no flag and no register but the result. */
const TWO_PRODUCTS = `
  vmovdqu %ymm0, wide_saved(%rip)
  vmovdqu $3, wide_left(%rip)
  vmovdqu $2, %ymm0
  vmovdqu %ymm0, wide_right(%rip)
  .irp lane, 0, 16
  vmovdqu wide_left+\\lane(%rip), %xmm0
  vpclmulqdq $1, wide_right+\\lane(%rip), %xmm0, %xmm0
  vmovdqu %xmm0, wide_left+\\lane(%rip)
  .endr
  vmovdqu wide_saved(%rip), %ymm0
  vmovdqu wide_left(%rip), $4`;

/** valgrind 3.19 lacks the short encoding that assemblers choose for some of these. */
const REGISTER_MOVE = /vmovq\s+%xmm\d+, %xmm\d+/g;

/**
 * SHA-256's steps become additions of the same operands. The digest is then wrong, which no request
 * notices, and the taint still reaches it.
 */
const HASH_STEP = /^\s*sha256(?:msg[12]|rnds2)\s+(?:%xmm0, )?(.+), (%xmm\d+)\s*(?:#.*)?$/gm;

/** The rounds take their words in xmm0, whether or not the assembly names it. */
function asAdditions(step: string, source: string, sum: string): string {
  const sources = step.includes('rnds2') ? [source, '%xmm0'] : [source];
  return sources.map((each) => `  paddd ${each}, ${sum}`).join('\n');
}

const SCRATCH = '.lcomm wide_saved, 32\n.lcomm wide_left, 32\n.lcomm wide_right, 32\n';

function rewrite(assembly: string): string {
  return (
    SCRATCH +
    assembly
      .replace(WIDE_PRODUCT, TWO_PRODUCTS)
      .replace(HASH_STEP, asAdditions)
      .replace(REGISTER_MOVE, '{vex3} $&')
  );
}

/** As `compile`, with the replacements between the compiler and the assembler. */
export function compileForValgrind({
  compiler,
  source,
  flags,
}: Compilation & { compiler: string }) {
  const tool: Tool = {
    identity: `${ask(compiler, '--version')} ${WIDE_PRODUCT} ${TWO_PRODUCTS} ${REGISTER_MOVE} ${HASH_STEP} ${asAdditions}`,
    async run(args, _inputs, output) {
      const file = `${output}.s`;
      await execute(compiler, [...args.map((arg) => (arg === '-c' ? '-S' : arg)), '-o', file]);
      writeFileSync(file, rewrite(readFileSync(file, 'utf8')));
      await execute(compiler, ['-c', file, '-o', output]);
    },
  };
  return compile({ compiler: tool, source, flags });
}
