// A small certificate authority on K-283 and K-163. It runs in Node and in browsers.
import 'reflect-metadata';
import * as x509 from '@peculiar/x509';
import { k163 } from 'binary-curves/k163';
import { k283 } from 'binary-curves/k283';
import { registerCurves } from './register.js';

const { subtle } = registerCurves([
  { curve: k283, oid: '1.3.132.0.16' },
  { curve: k163, oid: '1.3.132.0.1' },
]);

const signingAlgorithm = { name: 'ECDSA', hash: 'SHA-256' };
const { digitalSignature, keyCertSign } = x509.KeyUsageFlags;

const generateKeys = (namedCurve) =>
  subtle.generateKey({ name: 'ECDSA', namedCurve }, false, ['sign', 'verify']);

export async function createAuthority(name, namedCurve) {
  const keys = await generateKeys(namedCurve);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name,
    keys,
    signingAlgorithm,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  return { keys, certificate };
}

/** What a device does. The request is PEM. */
export async function createRequest(name, namedCurve) {
  const keys = await generateKeys(namedCurve);
  const request = await x509.Pkcs10CertificateRequestGenerator.create({
    name,
    keys,
    signingAlgorithm,
  });
  return { keys, request: request.toString() };
}

/** Issues a certificate, as PEM, for the name in the request: check first who sent it. */
export async function issue(authority, pem) {
  const request = new x509.Pkcs10CertificateRequest(pem);
  if (!(await request.verify())) throw new Error('The request is not signed by its own key');
  const certificate = await x509.X509CertificateGenerator.create({
    subject: request.subjectName,
    publicKey: request.publicKey,
    issuer: authority.certificate.subjectName,
    signingKey: authority.keys.privateKey,
    signingAlgorithm,
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(digitalSignature, true),
      await x509.AuthorityKeyIdentifierExtension.create(authority.keys.publicKey),
    ],
  });
  return certificate.toString();
}

/**
 * The subjects from a certificate up to the trusted root, or an error. The library checks names and
 * signatures, but not dates. It would also let any certificate be an issuer, so none but the root is
 * offered to it.
 */
export async function verifyChain(pem, rootPem, now = new Date()) {
  const chain = await new x509.X509ChainBuilder().buildToAnchor(new x509.X509Certificate(pem), {
    trustAnchors: [new x509.X509Certificate(rootPem)],
  });
  for (const { subject, notBefore, notAfter } of chain) {
    if (now < notBefore || now > notAfter) throw new Error(`${subject} is not valid at this time`);
  }
  return Array.from(chain, ({ subject }) => subject);
}
