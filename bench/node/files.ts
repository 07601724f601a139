// Scripts for a browser: bundled, and served over loopback with the headers that give a fine clock.
import type { IncomingMessage } from 'node:http';
import { extname } from 'node:path';
import { build } from 'esbuild';
import { CONTENT_TYPES, ISOLATION, type Loopback, serve } from '../../ts/tools/system/loopback.ts';

/** Contents by file name. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

/** Within `folder`, 'binary-curves' means that checkout's build for the web. */
export async function bundle(contents: string, folder: string): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
  });
  return outputFiles[0]?.text ?? '';
}

export function serveFiles(
  files: Files,
  onPost?: (request: IncomingMessage) => Promise<void>,
): Promise<Loopback> {
  return serve(async (request, response) => {
    if (request.method === 'POST') await onPost?.(request);
    const name = request.url?.slice(1) || 'index.html';
    const type = CONTENT_TYPES[extname(name)] ?? 'text/plain';
    response.writeHead(200, { ...ISOLATION, 'content-type': type }).end(files[name]);
  });
}
