// Finds the key in a certificate (RFC 5280), a request (RFC 2986) or a PKCS#7 chain (RFC 5652).
import { children, content, type Element, oid, Tag } from './asn1.ts';
import { encodeHex } from './digits.ts';
import { SIGNED_DATA } from './oids.ts';
import { malformed } from './refusals.ts';

/** In a certificate: serial number, algorithm, issuer, dates, subject, key. */
const Position = { issuer: 2, subject: 4, key: 5 };

/** The SubjectPublicKeyInfo that `element` is or holds. That of a chain is its leaf's. */
export function keyInfoOf(element: Element): Element | undefined {
  const [first, second] = children(element, 'the public key');
  if (first?.tag === Tag.oid) return keyInfoOfSigned(leafOf(certificatesOf(element)));
  return second?.tag === Tag.sequence ? keyInfoOfSigned(element) : element;
}

/** As `keyInfoOf`, but those of a whole chain. */
export function keyInfosOf(element: Element): (Element | undefined)[] {
  const isChain = element.children[0]?.tag === Tag.oid;
  return isChain ? certificatesOf(element).map(keyInfoOfSigned) : [keyInfoOf(element)];
}

/** What the signature covers, without the version that certificates after v1 begin with. */
function signedFields(signed: Element): Element[] {
  const fields = children(children(signed, 'the certificate')[0], 'the certificate');
  return fields.slice(fields[0]?.tag === Tag.explicit0 ? 1 : 0);
}

function keyInfoOfSigned(signed: Element): Element | undefined {
  const fields = signedFields(signed);
  if (fields.some(({ tag }) => tag === Tag.utcTime || tag === Tag.generalizedTime)) {
    throw malformed("it is a revocation list, which holds no key; pass its issuer's certificate");
  }
  // A request has only a version, a subject, the key and attributes.
  return fields[fields.length <= 4 ? 2 : Position.key];
}

function certificatesOf({ children: [type, wrapped] }: Element): Element[] {
  if (oid(type, 'the PKCS#7 type') !== SIGNED_DATA) {
    throw malformed('it is a PKCS#7 message, not a chain of certificates; see openssl cms');
  }
  const [signedData] = children(wrapped, 'the PKCS#7 content', Tag.explicit0);
  const listed = children(signedData, 'the PKCS#7 content').find(
    ({ tag }) => tag === Tag.explicit0,
  );
  const distinct = new Map(listed?.children.map((each) => [encodeHex(each.encoded), each]));
  if (distinct.size === 0) throw malformed('it is PKCS#7 with no certificate, and so has no key');
  return [...distinct.values()];
}

/** PKCS#7 keeps certificates in no order, so the leaf is the one that issued none of the others. */
function leafOf(certificates: Element[]): Element {
  const chain = certificates.map((certificate) => {
    const fields = signedFields(certificate);
    const name = (at: number) => encodeHex(content(fields[at], Tag.sequence, 'a name'));
    return { certificate, issuer: name(Position.issuer), subject: name(Position.subject) };
  });
  const [leaf, second] = chain.filter((one) =>
    chain.every((other) => other === one || other.issuer !== one.subject),
  );
  if (leaf && !second) return leaf.certificate;
  throw malformed(
    'its PKCS#7 certificates are not one chain; pass the one you mean, from: openssl pkcs7 -in chain.p7b -print_certs',
  );
}
