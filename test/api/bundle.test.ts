import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { encodeInline } from '../../ts/src/engine/inline.ts';
import { wasmToolchain } from '../../ts/tools/build/wasm-toolchain.ts';
import { CURVES } from '../../ts/tools/curves.ts';
import { RELEASE_COMPILER } from '../../ts/tools/release/toolchain.ts';
import { BACKENDS, isBuilt } from '../support/curves.ts';
import { ROOT } from '../support/tools.ts';

async function bundle(name: string, entry: string) {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${name} } from '${entry}';`, resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

// The limit is on what is released, by the zlib that Node bundles. Another compiler's module may be
// a few hundred bytes larger, and a system's zlib packs hexadecimal up to 3% worse.
const SLACK_BYTES =
  ((await wasmToolchain()).name === RELEASE_COMPILER ? 0 : 512) +
  (process.config.variables.node_shared_zlib ? 1024 : 0);

const names = CURVES.map(({ name, nistName }) => [nistName ?? name, name]);

describe.each(names)('a bundle of %s', (name, secgName) => {
  const isComplete = isBuilt(secgName) && BACKENDS.includes('wasm-simd');

  it.runIf(isComplete).each(['binary-curves', `binary-curves/${name}`])(
    'from %s is at most 32 KiB gzipped, and works',
    async (entry) => {
      const code = await bundle(name, entry);
      expect(gzipSync(code).length).toBeLessThanOrEqual(32 * 1024 + SLACK_BYTES);
      const { [name]: curve } = await import(`data:text/javascript;base64,${btoa(code)}`);
      expect(curve.utils.isValidPublicKey(curve.keygen().publicKey)).toBe(true);
      expect(curve.backend()).toBe('wasm-simd');
    },
  );

  it.runIf(isComplete).each(['binary-curves', 'binary-curves/portable'])(
    'from %s holds no other curve and nothing of Node',
    async (entry) => {
      const code = await bundle(name, entry);
      expect(new Set(code.match(/gls254|sect\d{3}[kr]\d/g))).toEqual(new Set([secgName]));
      expect(code.split(encodeInline(Buffer.from('\0asm\x01'))).length - 1).toBe(1);
      expect(code).not.toMatch(/node:|process\.|require\(|import\.meta/);
    },
  );
});
