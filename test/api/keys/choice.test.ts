// A file that quotes PEM, or holds the keys of two parties, never gives the other party's.
import { createPublicKey } from 'node:crypto';
import { k283 } from 'binary-curves';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../support/bytes.ts';
import {
  certificate,
  der,
  K283,
  malformed,
  pem,
  pkcs7,
  read,
  refuses,
  spki,
  storedKey,
  text,
} from './support.ts';

const CERTIFICATE = text('certificate.pem');
const OWNER = storedKey('certificate.pem');
const [PRIVATE, KEY] = [text('sec1.pem'), storedKey('sec1.pem')];
const PUBLIC = pem('PUBLIC KEY', spki(K283, KEY.public));
const MISMATCH = 'INVALID_KEY_FILE/mismatch';

const oneLine = (file: string) => file.replaceAll('\n', '');
const prefixed = (prefix: string, file: string) => file.replace(/^(?=.)/gm, prefix);

describe('PEM in the text around a certificate', () => {
  it.each(
    Object.entries({
      'a comment': `# old key: ${oneLine(PUBLIC)}\n`,
      'a comment with a private key': `# old key: ${oneLine(PRIVATE)}\n`,
      'commented lines': prefixed('# ', PUBLIC + PRIVATE),
      'a printed name': `Subject: CN = ${oneLine(PUBLIC)}\n`,
      'a printed field': `Netscape Comment:\n    ${oneLine(PUBLIC)}\n`,
      'a printed field of several lines': `Netscape Comment:\n${prefixed('    ', PUBLIC)}`,
      'escaped line breaks': `Comment: ${encodeURIComponent(`\n${PUBLIC}`)}\n`,
      'bare carriage returns': `Comment:\r${PUBLIC.replaceAll('\n', '\r')}\n`,
    }),
  )('is text in %s, as it is to OpenSSL', (_, quoted) => {
    for (const file of [quoted + CERTIFICATE, CERTIFICATE + quoted]) {
      const theirs = createPublicKey(file).export({ type: 'spki', format: 'der' });
      expect(toHex(theirs.subarray(-73))).toBe(OWNER.public);
      expect(read(file)).toEqual(OWNER);
    }
  });

  it('is text in files that OpenSSL cannot read, too', () => {
    const comment = `# old key: ${oneLine(PUBLIC)}\n`;
    for (const file of [
      prefixed('  ', comment + CERTIFICATE),
      comment + oneLine(CERTIFICATE),
      `${oneLine(PUBLIC)}\n${CERTIFICATE}`,
      `${comment}CERTIFICATE="${CERTIFICATE}"`,
      Buffer.from(`\ufeff${comment}${CERTIFICATE}`, 'utf16le'),
    ]) {
      expect(read(file)).toEqual(OWNER);
    }
  });

  it('keeps the leaf of a chain, or refuses it', () => {
    expect(read(`\ufeff${CERTIFICATE}${PUBLIC}`)).toEqual(OWNER);
    for (const before of [' ', 'é', '\0'])
      malformed(before + PUBLIC + CERTIFICATE, 'BEGIN PUBLIC KEY');
    malformed(`CHAIN="${CERTIFICATE}${PUBLIC}"`, 'follows other text');
    malformed(`${CERTIFICATE.slice(0, 99)}\n${PUBLIC}`, 'END CERTIFICATE');
  });
});

describe('a private key', () => {
  const own = certificate('ca', 'device', KEY.public);

  it('may match any public block, in any form of the point', () => {
    const compressed = k283.utils.convertPublicKey(fromHex(KEY.public), true);
    for (const block of [
      PUBLIC,
      pem('PUBLIC KEY', spki(K283, toHex(compressed))),
      pem('PUBLIC KEY', spki(K283, `0${compressed[0] + 4}${KEY.public.slice(2)}`)),
      pem('CERTIFICATE', own),
      pem('PKCS7', pkcs7(certificate('device', 'part', OWNER.public), own)),
    ]) {
      expect(read(CERTIFICATE + block + PRIVATE)).toEqual(KEY);
    }
    expect(read(prefixed('  ', PRIVATE) + PUBLIC)).toEqual(KEY);
  });

  it('is refused if it matches none', () => {
    const hidden = prefixed(' ', PRIVATE + PUBLIC);
    for (const file of [
      CERTIFICATE + PRIVATE,
      PRIVATE + text('spki.pem'),
      PRIVATE + text('prime256v1-spki.pem'),
      PRIVATE + text('../forms/request.pem'),
      PRIVATE + pem('PUBLIC KEY', spki('06052b81040011', KEY.public)),
      PRIVATE + pem('CERTIFICATE', der(5)),
      hidden + CERTIFICATE,
      CERTIFICATE.replace('-----END', `${hidden}-----END`),
      oneLine(CERTIFICATE + PRIVATE),
      Buffer.concat(
        [CERTIFICATE, PRIVATE].map((file) => Buffer.from(file.split('-----')[2], 'base64')),
      ),
    ]) {
      refuses(file, MISMATCH, 'matches none');
    }
  });
});
