// Which of the package's modules put bytes into a bundle.
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { ROOT } from '../../support/tools.ts';

async function modulesOf(contents: string): Promise<string> {
  const { metafile } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  return inputs
    .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? [path] : []))
    .join('\n');
}

const PARTS = {
  group: /protocols\/group\/(points|scalars)/,
  hpke: /protocols\/hpke|node_modules\/hpke/,
  mqv: /protocols\/mqv/,
  zigbee: /protocols\/zigbee/,
  hashes: /@noble\/hashes/,
  curves: /wasm\/(gls254|sect)/,
};

it.each([
  ['*', '', ['curves']],
  ['*', '/portable', ['curves']],
  ['*', '/ecdsa', ['hashes']],
  ['*', '/group', ['group']],
  ['*', '/hpke', ['hpke']],
  ['*', '/mqv', ['group', 'mqv', 'hashes']],
  ['{ mqv, ecqvIssue }', '/mqv', ['group', 'mqv']],
  ['*', '/zigbee', ['group', 'mqv', 'zigbee', 'curves']],
])('%s from binary-curves%s brings only %j', async (names, entry, expected) => {
  const modules = await modulesOf(`export ${names} from 'binary-curves${entry}';`);
  const found = Object.entries(PARTS).filter(([, pattern]) => pattern.test(modules));
  expect(found.map(([part]) => part)).toEqual(expected);
});

it.each(['/keys', '/node-compat', '/algorithms'])(
  'binary-curves%s brings no protocol',
  async (entry) => {
    const modules = await modulesOf(`export * from 'binary-curves${entry}';`);
    for (const part of [PARTS.hpke, PARTS.mqv, PARTS.zigbee]) expect(modules).not.toMatch(part);
  },
);

it('binary-curves/zigbee brings its two curves alone', async () => {
  const modules = await modulesOf("export * from 'binary-curves/zigbee';");
  expect(new Set(modules.match(/(?<=wasm\/)(gls254|sect\w+)/g))).toEqual(
    new Set(['sect163k1', 'sect283k1']),
  );
});
