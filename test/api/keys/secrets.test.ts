// What reading and writing a private key shows of it, and leaves behind.
import { join } from 'node:path';
import { k283 } from 'binary-curves';
import { decryptKey, encryptKey, exportKey, importKey } from 'binary-curves/keys';
import { expect, it } from 'vitest';
import { runToEnd } from '../../../ts/tools/system/programs.ts';
import { seededBytes, toHex } from '../../support/bytes.ts';
import { run } from '../process.ts';
import { jwkOf, K283, pem, RESAVED, sec1, stored, storedKey, text, WRAPPED } from './support.ts';
import { trace } from './trace.ts';

const PKCS8 = { type: 'pkcs8', format: 'pem' } as const;

it('takes one path through the code for every key of one form', async () => {
  const random = seededBytes('paths');
  const keys = [0x00, 0xff, 0xfb, 0x30]
    .map((byte) => new Uint8Array(36).fill(byte))
    .concat(Array.from({ length: 12 }, () => random(36)))
    .map((key) => key.fill(0, 0, 1).fill(1, 1, 2));
  const derOf = (key) => sec1(toHex(key), K283);
  const importing = (wrap) => (key) => ['importKeyFor', wrap(derOf(key))];
  const FORMS = {
    PEM: importing((der) => pem('EC PRIVATE KEY', der)),
    'PEM in .env': importing((der) => RESAVED['a .env line'](pem('EC PRIVATE KEY', der))),
    'PEM in base64': importing((der) => RESAVED['in base64'](pem('EC PRIVATE KEY', der))),
    base64: importing(WRAPPED.base64),
    base64url: importing(WRAPPED.base64url),
    hex: importing(WRAPPED.hex),
    'a C array': importing(WRAPPED['a C array']),
    JWK: (key) => [
      'importKeyFor',
      { kty: 'EC', crv: 'K-283', d: Buffer.from(key).toString('base64url') },
    ],
    export: (key) => ['exportKey', key, PKCS8],
    // The control: its escapes depend on the key.
    URL: importing(WRAPPED['base64 in a URL']),
  };
  const traces = await trace(Object.values(FORMS).flatMap((call) => keys.map(call)));
  const varying = Object.keys(FORMS).filter(
    () => new Set(traces.splice(0, keys.length).map(({ path }) => path)).size > 1,
  );
  expect(varying).toEqual(['URL']);
});

it('gives no part of a key to a regular expression', async () => {
  const file = text('pkcs8.pem');
  const { secretKey } = importKey(file);
  const locked = await encryptKey(k283, secretKey, 'a', { iterations: 1 });
  const files = [
    ...Object.values(RESAVED).map((resave) => resave(file)),
    ...Object.values(WRAPPED).map((wrap) => wrap(stored('pkcs8.der'))),
    JSON.stringify(jwkOf(storedKey('pkcs8.pem'))),
    file.replaceAll('-----', '--'),
    file.replace('\n', '\n?'),
    toHex(secretKey),
  ];
  for (const call of [
    ...files.map((data) => () => importKey(data)),
    () => exportKey(k283, secretKey, PKCS8),
    () => decryptKey(locked + file, 'a').catch(() => {}),
  ]) {
    /^/.test('before');
    try {
      call();
    } catch {}
    // A JWK's curve is looked up by its name.
    expect(RegExp.input).toMatch(/^(before|k-?283)$/);
  }
});

it.runIf(process.platform === 'linux')('leaves no copy of a secret in memory', async () => {
  const script = join(import.meta.dirname, 'fixtures/leftovers.mjs');
  const { stdout } = await runToEnd(process.execPath, ['--min-semi-space-size=16', script]);
  expect(stdout).toBe('planted\n');
});

it('throws a RangeError on a nearly full stack', () => {
  const files = [text('pkcs8.pem'), JSON.stringify(jwkOf(storedKey('spki.pem'))), 'no key'];
  const output = run(`
    const { importKey } = await import('binary-curves/keys');
    importKey(${JSON.stringify(text('spki.pem'))});
    const errors = new Set();
    for (const file of ${JSON.stringify(files)}) {
      let isDone = false;
      (function dive() {
        try { dive(); } catch {}
        if (isDone) return;
        try { importKey(file); isDone = true; } catch (error) {
          isDone = error.name !== 'RangeError';
          errors.add(isDone ? file : error.name);
        }
      })();
    }
    console.log([...errors].join());`);
  expect(output).toBe('RangeError,no key');
});
