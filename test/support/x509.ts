// OpenSSL's side of examples/x509.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { runToEnd } from '../../ts/tools/system/programs.ts';

/** Runs openssl in a folder that has `files`, and that lasts as long as the test. */
export function opensslWith(files: Record<string, string>): (command: string) => Promise<string> {
  const cwd = mkdtempSync(join(tmpdir(), 'x509-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return async (command) => {
    const { stdout, stderr } = await runToEnd('openssl', command.split(' '), { cwd });
    return stdout || stderr;
  };
}

/** Checks all that main.js prints. */
export async function expectOpensslAccepts(output: string): Promise<void> {
  const parts = output.split('Verified: ').slice(1);
  expect(parts).toHaveLength(2);
  for (const [i, curve] of ['K-283', 'K-163'].entries()) {
    const [heading, root = '', request = '', leaf = ''] = `${parts[i]}`.split(/(?=-----BEGIN)/);
    expect(heading).toBe(`CN=Device on ${curve}, issued by CN=Root on ${curve}\n`);
    const openssl = opensslWith({ root, request, leaf });
    expect(await openssl('verify -x509_strict -check_ss_sig -CAfile root leaf')).toBe('leaf: OK\n');
    expect(await openssl('req -verify -noout -in request')).toContain('verify OK');
    expect(await openssl('x509 -text -noout -in leaf')).toContain(`NIST CURVE: ${curve}`);
  }
}

/** A root, a request and the certificate for it, all made by OpenSSL. */
export async function opensslChain(curve: string): Promise<Record<string, string>> {
  const openssl = opensslWith({});
  const key = `-newkey ec -pkeyopt ec_paramgen_curve:${curve} -nodes`;
  await openssl(`req -x509 ${key} -keyout root.key -subj /CN=root -out root`);
  await openssl(`req ${key} -keyout device.key -subj /CN=device -out request`);
  return {
    root: await openssl('x509 -in root'),
    request: await openssl('req -in request'),
    leaf: await openssl('x509 -req -in request -CA root -CAkey root.key'),
  };
}
