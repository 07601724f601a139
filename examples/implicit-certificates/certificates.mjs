// A small format of ECQV certificates, and a proof that someone holds one.
import { createHash, randomBytes } from 'node:crypto';
import { sign, verify } from 'binary-curves/ecdsa';
import { k283 } from 'binary-curves/k283';
import { ecqvIssue, ecqvPublicKey, ecqvSecretKey } from 'binary-curves/mqv';

// A certificate is a compressed point and a name, so it starts with 02 or 03, and this does not.
// That matters: anyone can forge a certificate together with a signature of that very certificate.
const CHALLENGE_PREFIX = Buffer.from('example.org login 1:');

const layOut = (point, name) => Buffer.concat([point, Buffer.from(name)]);
const hash = (certificate) => createHash('sha256').update(certificate).digest();

function fieldsOf(certificate, caPublicKey) {
  const point = certificate.subarray(0, k283.lengths.publicKey);
  return { point, digest: hash(certificate), caPublicKey };
}

/** The CA. Neither result is secret. */
export function issue(caSecretKey, requestPublicKey, name) {
  const digestOf = (point) => hash(layOut(point, name));
  const { point, contribution } = ecqvIssue(k283, { requestPublicKey, caSecretKey, digestOf });
  return { certificate: layOut(point, name), contribution };
}

/** The holder. It throws if the CA's response was altered. */
export function receive(caPublicKey, requestSecretKey, { certificate, contribution }) {
  const fields = fieldsOf(certificate, caPublicKey);
  return ecqvSecretKey(k283, { ...fields, requestSecretKey, contribution });
}

/** The holder's answer to a challenge. */
export function answer(secretKey, challenge) {
  return sign(k283, Buffer.concat([CHALLENGE_PREFIX, challenge]), secretKey);
}

/**
 * The verifier. `ask` sends a challenge and resolves to the answer. This proves who answered, and
 * protects no later message: for a session key, use `mqv` with the certificate's key.
 */
export async function authenticate(caPublicKey, certificate, ask) {
  const publicKey = ecqvPublicKey(k283, fieldsOf(certificate, caPublicKey));
  const challenge = randomBytes(32);
  const signed = Buffer.concat([CHALLENGE_PREFIX, challenge]);
  if (!verify(k283, await ask(challenge), signed, publicKey)) {
    throw new Error('The peer does not hold a certificate of this CA');
  }
  return new TextDecoder().decode(certificate.subarray(k283.lengths.publicKey));
}
