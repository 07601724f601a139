import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { readPkcs12 } from '../../examples/pkcs12/pkcs12.mjs';
import { runToEnd } from '../../ts/tools/system/programs.ts';
import { inHex, openssl, refuses, stored, storedKey } from '../api/keys/support.ts';
import { hasTool } from '../support/tools.ts';

const PASSPHRASE = 'größe';
const KEY = storedKey('pkcs8.pem');
const folder = mkdtempSync(join(tmpdir(), 'pkcs12-'));
afterAll(() => rmSync(folder, { recursive: true }));

function bundle(options = '') {
  writeFileSync(join(folder, 'key.pem'), stored('pkcs8.pem'));
  openssl('req -x509 -key key.pem -subj /CN=device -out device.pem', undefined, folder);
  const files = '-inkey key.pem -in device.pem -out device.p12';
  openssl(`pkcs12 -export ${files} -passout pass:${PASSPHRASE}${options}`, undefined, folder);
  return readFileSync(join(folder, 'device.p12'));
}

describe.skipIf(!hasTool('openssl'))("OpenSSL's PKCS#12", () => {
  const main = (args, env) =>
    runToEnd(process.execPath, ['examples/pkcs12/main.mjs', ...args], { env });

  it('is read by the command, from a file or a sample', async () => {
    bundle();
    const { stdout } = await main([join(folder, 'device.p12')], { PASSPHRASE });
    expect(stdout).toBe(`sect283k1 ${KEY.public}\n`);
    expect((await main([], {})).stdout).toMatch(/^sect283k1 04[\da-f]{144}\n$/);
  });

  it('gives its key for the right passphrase only, and importKey points here', async () => {
    const file = bundle();
    expect(inHex(await readPkcs12(file, PASSPHRASE))).toEqual(KEY);
    await expect(readPkcs12(file, 'wrong')).rejects.toThrow(/Integrity/);
    refuses(file, 'INVALID_KEY_FILE/encrypted', /pkijs.*examples\/pkcs12/);
  });

  it('names an old cipher', async () => {
    await expect(readPkcs12(bundle(' -keypbe PBE-SHA1-3DES'), PASSPHRASE)).rejects.toThrow(
      'Triple DES',
    );
  });
});
