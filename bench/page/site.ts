// Bundles the page into a set of files, for the server to hold or for a static host.
import { readFile } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { ROOT } from '../../ts/tools/build/paths.ts';
import { ALL_CURVES } from '../curves.ts';
import { libraryVersions } from '../node/environment.ts';

/** Contents by file name. */
export type Site = Map<string, Uint8Array>;

export const CONTENT_SECURITY_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'";

const CLIENT = fileURLToPath(new URL('client', import.meta.url));

/** Makes the entry `curve:NAME`: a first-handshake probe that holds that curve alone. */
const curveProbes: Plugin = {
  name: 'curve-probes',
  setup({ onResolve, onLoad }) {
    const namespace = 'curve';
    onResolve({ filter: /^curve:/ }, ({ path }) => ({
      path: path.replace('curve:', ''),
      namespace,
    }));
    onLoad({ filter: /./, namespace }, ({ path: name }) => ({
      resolveDir: CLIENT,
      contents: `import { probeCurve } from './probes/curve.ts';
        probeCurve(async () => (await import('binary-curves/${name}')).${name});`,
    }));
  },
};

const ENTRIES = [
  ...['main.ts', 'worker.ts', 'style.css'].map((file) => [parse(file).name, join(CLIENT, file)]),
  ...['libsodium', 'noble', 'webcrypto'].map((name) => [
    `probe-${name}`,
    join(CLIENT, `probes/${name}.ts`),
  ]),
  ...ALL_CURVES.map((name) => [`probe-${name}`, `curve:${name}`]),
];

/** By name: the example keeps its server's secret key in its folder too. */
const CHAT_FILES = ['server.mjs', 'client.mjs', 'vault.mjs', 'index.html'];

async function chatListing(name: string): Promise<string> {
  const path = `examples/chat/${name}`;
  const source = await readFile(join(ROOT, path), 'utf8');
  const escaped = source.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<section class="card"><h2 class="card-head">${path}</h2><pre class="card-body" tabindex="0">${escaped}</pre></section>`;
}

async function htmlFile(name: string, listings = ''): Promise<[string, Uint8Array]> {
  const template = await readFile(join(CLIENT, name), 'utf8');
  const html = template.replace('{{policy}}', CONTENT_SECURITY_POLICY);
  return [name, Buffer.from(html.replace('{{listings}}', () => listings))];
}

export async function buildSite({ hasServer }: { hasServer: boolean }): Promise<Site> {
  const { outputFiles } = await build({
    entryPoints: Object.fromEntries(ENTRIES),
    plugins: [curveProbes],
    outdir: 'site',
    write: false,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    define: { HAS_SERVER: String(hasServer), VERSIONS: JSON.stringify(libraryVersions()) },
  });
  const listings = await Promise.all(CHAT_FILES.map(chatListing));
  return new Map([
    ...outputFiles.map(({ path, contents }): [string, Uint8Array] => [basename(path), contents]),
    await htmlFile('index.html'),
    await htmlFile('chat.html', listings.join('')),
    ['icon.svg', await readFile(join(CLIENT, 'icon.svg'))],
  ]);
}
