// Splits PEM into blocks.
import type { Hold } from '../../base/secrets.ts';
import { type Element, parseFirst, parseWhole } from '../asn1.ts';
import { decodeBase64 } from '../digits.ts';
import { encrypted, malformed, unsupported } from '../refusals.ts';
import { type Block, kindOfElement, kindOfLabel } from './blocks.ts';
import { lenientSections, type Section, strictSections } from './boundaries.ts';
import { base64Digits, toAscii, undoEscapes } from './layout.ts';
import { contains, isAmong } from './scan.ts';

const FOREIGN_LABELS = new Map([
  ['RSA PRIVATE KEY', 'RSA'],
  ['RSA PUBLIC KEY', 'RSA'],
  ['DSA PRIVATE KEY', 'DSA'],
  ['OPENSSH PRIVATE KEY', 'OpenSSH, which has no binary curves'],
]);

/**
 * `text` is `file` as ASCII with its escapes undone. Where OpenSSL can read a public key or a
 * certificate, only those that it sees count: a caller may have had it verify the same file.
 */
export function pemBlocks(file: Uint8Array, text: Uint8Array, hold: Hold): Block[] {
  const isPublic = ({ label }: Section) => kindOfLabel(label) === 'public';
  const strict = strictSections(file).filter(isPublic);
  const lenient = lenientSections(text);
  const sections = strict.some(({ missing }) => !missing)
    ? [...strict, ...lenient.filter((section) => !isPublic(section))]
    : lenient;
  return sections.map((section) => ({
    kind: kindOfLabel(section.label),
    label: section.label,
    source: section.missing === 'END' ? undefined : section.body,
    parse: () => parseSection(section, hold),
  }));
}

function parseSection(section: Section, hold: Hold): Element {
  const { label } = section;
  const foreign = FOREIGN_LABELS.get(label);
  if (foreign) throw unsupported(foreign);
  const der = decodeSection(section, hold);
  // OpenSSL appends its trust settings to such a certificate.
  if (label === 'TRUSTED CERTIFICATE') return parseFirst(der).element;
  const element = parseWhole(der, `the content of the ${label} block`);
  const kind = kindOfElement(element);
  if (kind === kindOfLabel(label)) return element;
  if (kind === 'encrypted') {
    throw encrypted(`, but labelled ${label}. Change the label to ENCRYPTED PRIVATE KEY.`);
  }
  throw malformed(`the ${label} block does not hold what its label says`);
}

function decodeSection({ label, body, missing }: Section, hold: Hold): Uint8Array {
  if (missing) {
    throw malformed(
      `the line -----${missing} ${label}----- is missing, or follows other text; copy the whole block, on lines of its own`,
    );
  }
  const digits = base64Digits(undoEscapes(toAscii(body, hold), hold), hold);
  // PEM is never base64url, so a dash or an underscore is damage.
  const der = !digits.some((code) => isAmong(code, '-_')) && decodeBase64(digits);
  if (der) return hold(der);
  if (contains(digits, 'Proc-Type:') && contains(digits, 'ENCRYPTED')) {
    throw encrypted(
      " in OpenSSL's traditional way, which decryptKey does not read. Decrypt it first: openssl pkey -in encrypted.pem -out key.pem",
    );
  }
  throw malformed(`the ${label} block is not base64; a character is missing or does not belong`);
}
