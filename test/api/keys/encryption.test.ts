import { createCipheriv, createPrivateKey, pbkdf2Sync } from 'node:crypto';
import { CurveError, k283 } from 'binary-curves';
import { decryptKey, encryptKey, exportKey, importKeyFor } from 'binary-curves/keys';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { fromHex, seededBytes, toHex } from '../../support/bytes.ts';
import { TARGETS } from '../../support/curves.ts';
import { describeOutcome } from '../../support/errors.ts';
import { hasTool } from '../../support/tools.ts';
import {
  der,
  integer,
  openssl,
  RESAVED,
  read,
  sequence,
  stored,
  storedKey,
  text,
  unpem,
  WRAPPED,
} from './support.ts';

const KEY = storedKey('pkcs8.pem');
const SECRET_KEY = fromHex(KEY.d);
const PLAIN = unpem(stored('pkcs8.pem'));
const PASSPHRASE = 'größe-🔑';
const QUICK = { iterations: 3 };

const outcome = (promise: Promise<unknown>) => promise.then(() => 'accepted', describeOutcome);

/** A file of our own making, with AES-128 and the default hash. */
function lockedFile({ plaintext = PLAIN, count = 1n, keyLength = 16, iv = Buffer.alloc(16) } = {}) {
  const cipher = createCipheriv(
    'aes-128-cbc',
    pbkdf2Sync('a', 'salt', 1, 16, 'sha1'),
    Buffer.alloc(16),
  );
  const parameters = sequence(der(4, Buffer.from('salt')), integer(count), integer(keyLength));
  const scheme = sequence(
    sequence('06092a864886f70d01050c', parameters),
    sequence('0609608648016503040102', der(4, iv)),
  );
  return sequence(
    sequence('06092a864886f70d01050d', scheme),
    der(4, cipher.update(plaintext), cipher.final()),
  );
}

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

it.each(TARGETS)('locks and opens a key on $label', async ({ curve, spec }) => {
  const secretKey = curve.utils.randomSecretKey();
  const file = await encryptKey(curve, secretKey, PASSPHRASE, { ...QUICK, format: 'der' });
  const plain = await decryptKey(file, PASSPHRASE);
  expect(plain).toEqual(exportKey(curve, secretKey, { type: 'pkcs8', format: 'der' }));
  expect(importKeyFor(curve, plain).secretKey).toEqual(secretKey);
  expect(await outcome(decryptKey(file, 'wrong'))).toBe('DECRYPTION_FAILED');
  if (spec.family === 'gls') return;
  const theirs = createPrivateKey({
    key: file,
    format: 'der',
    type: 'pkcs8',
    passphrase: PASSPHRASE,
  });
  expect(toHex(theirs.export({ type: 'pkcs8', format: 'der' }))).toBe(toHex(plain));
});

describe.skipIf(!hasTool('openssl'))('with the openssl command', () => {
  const lock = (options: string, passphrase = PASSPHRASE) =>
    openssl(`pkcs8 -topk8 ${options} -passout pass:${passphrase}`, stored('pkcs8.pem'));

  it('writes what openssl pkcs8 opens, with 600,000 iterations', async () => {
    const file = await encryptKey(k283, SECRET_KEY, PASSPHRASE);
    expect(`${openssl(`pkcs8 -passin pass:${PASSPHRASE}`, file)}`).toBe(text('pkcs8.pem'));
    expect(`${openssl('asn1parse', file)}`).toMatch(
      /PBES2.*PBKDF2.*l= {2}16.*:0927C0\n.*hmacWithSHA256.*aes-256-cbc/s,
    );
  });

  it.each(['x', 'x'.repeat(200)])('agrees both ways on passphrase %#', async (passphrase) => {
    for (const iterations of [1, 128, 32768]) {
      const file = await encryptKey(k283, SECRET_KEY, passphrase, { iterations });
      expect(read(openssl(`pkcs8 -passin pass:${passphrase}`, file))).toEqual(KEY);
    }
    expect(read(await decryptKey(lock('-iter 2', passphrase), passphrase))).toEqual(KEY);
  });

  it('opens a file under the empty passphrase', async () => {
    expect(read(await decryptKey(lock('-iter 2', ''), ''))).toEqual(KEY);
  });

  it.each([
    '-outform PEM',
    '-outform DER',
    '-v2 aes-128-cbc -v2prf hmacWithSHA1',
    '-v2 aes-192-cbc -v2prf hmacWithSHA384',
    '-v2 aes-256-cbc -v2prf hmacWithSHA512 -iter 1',
  ])('opens the output of %s', async (options) => {
    expect(toHex(await decryptKey(lock(options), PASSPHRASE))).toBe(toHex(PLAIN));
  });

  it.each([
    ['-scrypt', 'scrypt'],
    ['-v2 des3', 'Triple DES'],
    ['-v1 PBE-SHA1-3DES', 'Triple DES'],
    ['-v2 aes-256-cbc -v2prf hmacWithSHA224', 'OID 1.2.840.113549.2.8'],
  ])('names %s, and a command that converts it', async (options, name) => {
    const file = lock(options);
    const { reason, message } = await decryptKey(file, PASSPHRASE).catch((error) => error);
    expect([reason, message]).toEqual(['encrypted', expect.stringContaining(name)]);
    const [, command] = /openssl (.*) -in /.exec(message);
    const converted = openssl(`${command} -passin pass:${PASSPHRASE} -passout pass:a`, file);
    expect(`${openssl('asn1parse', converted)}`).toContain(':0927C0');
    expect(read(await decryptKey(converted, 'a'))).toEqual(KEY);
  });
});

describe('decryptKey', () => {
  it('opens the file as people save and wrap it', async () => {
    const file = await encryptKey(k283, SECRET_KEY, PASSPHRASE, QUICK);
    for (const data of [
      text('certificate.pem') + file,
      ...Object.values(RESAVED).map((resave) => resave(file)),
      ...Object.values(WRAPPED).map((wrap) => wrap(unpem(file))),
    ]) {
      expect(read(await decryptKey(data, Buffer.from(PASSPHRASE)))).toEqual(KEY);
    }
  });

  it('refuses good padding around what is no key', async () => {
    expect(await outcome(decryptKey(lockedFile(), 'a'))).toBe('accepted');
    for (const plaintext of [
      Buffer.of(),
      stored('spki.der'),
      Buffer.concat([PLAIN, Buffer.of(0)]),
    ]) {
      expect(await outcome(decryptKey(lockedFile({ plaintext }), 'a'))).toBe('DECRYPTION_FAILED');
    }
  });

  it('refuses bad parameters and other files before any work', async () => {
    const work = vi.spyOn(crypto.subtle, 'deriveKey');
    for (const [file, reason] of [
      [lockedFile({ count: 10_000_001n }), 'too-large'],
      [lockedFile({ count: 1n << 2000n }), 'too-large'],
      [lockedFile({ count: 0n }), 'malformed'],
      [lockedFile({ keyLength: 32 }), 'malformed'],
      [lockedFile({ iv: Buffer.alloc(8) }), 'malformed'],
      [Buffer.concat([lockedFile(), lockedFile({ count: 2n })]), 'malformed'],
      [stored('pkcs8.pem'), 'malformed'],
      [stored('sec1-encrypted.pem'), 'encrypted'],
    ]) {
      expect(await outcome(decryptKey(file, 'a'))).toBe(`INVALID_KEY_FILE/${reason}`);
    }
    expect(work).not.toHaveBeenCalled();
  });

  it('never gives another key for a file with one byte changed', async () => {
    const file = lockedFile();
    const changes = seededBytes('encrypted')(file.length);
    for (const [at, change] of changes.entries()) {
      const changed = file.map((byte, i) => (i === at ? byte ^ (change || 1) : byte));
      const result = await decryptKey(changed, 'a')
        .then(read)
        .catch((error) => error);
      if (!(result instanceof CurveError)) expect(result).toEqual(KEY);
    }
  });
});

describe('encryptKey', () => {
  it('draws a new salt and IV, and reads its arguments at once', async () => {
    const [secretKey, passphrase] = [SECRET_KEY.slice(), Buffer.from('a')];
    const pending = [1, 2].map(() =>
      encryptKey(k283, secretKey, passphrase, { ...QUICK, format: 'der' }),
    );
    expect([secretKey, `${passphrase}`]).toEqual([SECRET_KEY, 'a']);
    secretKey.fill(0);
    passphrase.fill(0);
    const files = await Promise.all(pending);
    const drawn = files.flatMap((file) => /0410(.{32}).*?2a0410(.{32})/.exec(toHex(file)).slice(1));
    expect(new Set(drawn).size).toBe(4);
    expect(read(await decryptKey(files[0], 'a'))).toEqual(KEY);
  });

  it.each([
    ['curve', 'k283', SECRET_KEY, 'a'],
    ['secretKey', k283, KEY.d, 'a'],
    ['passphrase', k283, SECRET_KEY, undefined],
    ['options.format', k283, SECRET_KEY, 'a', { format: 'jwk' }],
    ...[0, 1.5, '1000', 10_000_001].map((iterations) => [
      'options.iterations',
      k283,
      SECRET_KEY,
      'a',
      { iterations },
    ]),
  ])('names a wrong %s', async (name, ...args) => {
    const error = await encryptKey(...args).catch((thrown) => thrown);
    expect([error.name, error.message]).toEqual([
      'TypeError',
      expect.stringContaining(`${name} must be`),
    ]);
  });

  it('refuses a passphrase that is empty, wiped or transferred', async () => {
    const transferred = new Uint8Array(8).fill(1);
    structuredClone(transferred, { transfer: [transferred.buffer] });
    for (const passphrase of ['', '\0\0', new Uint8Array(), Buffer.alloc(99), transferred]) {
      await expect(encryptKey(k283, SECRET_KEY, passphrase)).rejects.toThrow(RangeError);
    }
  });

  it("names Cloudflare Workers' cap on iterations, as decryptKey does", async () => {
    const deriveKey = crypto.subtle.deriveKey.bind(crypto.subtle);
    vi.spyOn(crypto.subtle, 'deriveKey').mockImplementation(async (derivation, ...rest) => {
      if (derivation.iterations <= 100_000) return deriveKey(derivation, ...rest);
      const message = 'Pbkdf2 failed: iteration counts above 100000 are not supported';
      throw new DOMException(message, 'NotSupportedError');
    });
    const refusal = { code: 'BACKEND_UNAVAILABLE', message: expect.stringContaining('100,000') };
    await expect(encryptKey(k283, SECRET_KEY, 'a')).rejects.toMatchObject(refusal);
    await expect(decryptKey(lockedFile({ count: 100_001n }), 'a')).rejects.toMatchObject(refusal);
    expect(await outcome(encryptKey(k283, SECRET_KEY, 'a', { iterations: 100_000 }))).toBe(
      'accepted',
    );
  });

  it('refuses an invalid key, and a runtime without WebCrypto', async () => {
    expect(await outcome(encryptKey(k283, new Uint8Array(36), 'a'))).toBe(
      'INVALID_SECRET_KEY/out-of-range',
    );
    vi.stubGlobal('crypto', {});
    expect(await outcome(encryptKey(k283, SECRET_KEY, 'a'))).toBe('BACKEND_UNAVAILABLE');
    expect(await outcome(decryptKey(lockedFile(), 'a'))).toBe('BACKEND_UNAVAILABLE');
  });
});
