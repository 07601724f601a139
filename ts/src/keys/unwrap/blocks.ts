// The parts of a PEM or DER file, and what kind of thing each holds.
import { areEqual } from '../../base/secrets.ts';
import { children, type Element, Tag } from '../asn1.ts';
import { encrypted, malformed, unsupported } from '../refusals.ts';

export interface Block {
  /** 'encrypted' is encrypted PKCS#8. 'public' takes in certificates, requests and chains. */
  readonly kind: 'private' | 'encrypted' | 'public' | 'parameters' | 'other';
  readonly label: string;
  /** As it stands in the file. Undefined if the file breaks off in it. */
  readonly source: Uint8Array | undefined;
  /** Parses on demand, so that a damaged block which is not needed does no harm. */
  readonly parse: () => Element;
}

/** Of a request or of PKCS#7, whose key counts only if the file has no other. */
export function isLastResort(label: string): boolean {
  const isPkcs7 = label.replaceAll(' ', '').replace('#', '').startsWith('PKCS7');
  return isPkcs7 || label === 'CMS' || label.endsWith('CERTIFICATE REQUEST');
}

export function kindOfLabel(label: string): Block['kind'] {
  if (label === 'ENCRYPTED PRIVATE KEY') return 'encrypted';
  if (label.endsWith('PRIVATE KEY')) return 'private';
  if (label.endsWith('PUBLIC KEY') || label.endsWith('CERTIFICATE')) return 'public';
  if (isLastResort(label)) return 'public';
  return label === 'EC PARAMETERS' ? 'parameters' : 'other';
}

/** Tells the formats apart by the types of their first fields, and refuses the unreadable ones. */
export function kindOfElement(element: Element): Block['kind'] {
  if (element.tag === Tag.oid) return 'parameters';
  const [first, second, third] = children(element, 'the outer sequence');
  if (first?.tag === Tag.sequence) {
    if (second?.tag === Tag.octetString) return 'encrypted';
    // An encrypted store, or a plain one before its MAC.
    if (![first.children[1], second?.children[2]].some(isOctetString)) return 'public';
    throw malformed('it is a BCFKS keystore of Bouncy Castle; export the key with keytool');
  }
  if (first?.tag === Tag.oid && second?.tag === Tag.explicit0) return 'public';
  if (first?.tag !== Tag.integer) return 'other';
  if (second?.tag === Tag.integer) {
    // Two integers alone are as likely to be a signature as a PKCS#1 public key.
    if (third) throw unsupported('RSA or DSA');
    return 'other';
  }
  if (second?.tag !== Tag.sequence || isOctetString(third)) return 'private';
  if (second.children[1]?.tag !== Tag.explicit0) return 'parameters';
  throw encrypted(
    ' as PKCS#12, which decryptKey does not read. Read it with pkijs, as examples/pkcs12 in the source of binary-curves does, or decrypt it first: openssl pkcs12 -in bundle.p12 -nodes -out key.pem',
  );
}

function isOctetString(element: Element | undefined): boolean {
  return element?.tag === Tag.octetString;
}

/** The blocks of one kind, but for exact repeats. It stops at the first that is over `limit`. */
export function distinctBlocks(blocks: Block[], kind: Block['kind'], limit: number): Block[] {
  const distinct: Block[] = [];
  for (const block of blocks) {
    if (block.kind !== kind || distinct.some((known) => isRepeat(block, known))) continue;
    if (distinct.push(block) > limit) break;
  }
  return distinct;
}

function isRepeat({ label, source }: Block, known: Block): boolean {
  if (label !== known.label) return false;
  return source && known.source ? areEqual(source, known.source) : source === known.source;
}
