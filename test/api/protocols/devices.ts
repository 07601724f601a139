// A Zigbee CA and two devices, made with OpenSSL and BigInt.
import { createCipheriv } from 'node:crypto';
import { CURVES, type CurveSpec } from '../../../ts/tools/curves.ts';
import { fromHex } from '../../support/bytes.ts';
import { join, toBytes, toInteger } from '../ecdsa/oracle.ts';
import { Reference } from './support.ts';

export const SUITES = [
  { suite: 1, name: 'sect163k1' },
  { suite: 2, name: 'sect283k1' },
];

/** The start of the one day for which the certificates of suite 2 are valid. */
export const VALID_FROM = 2 ** 32 + 5;

export function mmo(message: Uint8Array): Uint8Array {
  const padded = [...message, 0x80];
  while (padded.length % 16 !== 14) padded.push(0);
  padded.push(...toBytes(BigInt(8 * message.length), 2));
  let state = new Uint8Array(16);
  while (padded.length > 0) {
    const block = join(padded.splice(0, 16));
    const encrypted = createCipheriv('aes-128-ecb', state, null).update(block);
    state = block.map((byte, i) => byte ^ encrypted[i]);
  }
  return state;
}

function certificateOf(suite: number, point: Uint8Array, subject: string): Uint8Array {
  const issuer = 'ca'.repeat(8);
  if (suite === 1) return join(point, fromHex(`${subject}${issuer}01090203040506070809`));
  const validity = '010000000500015180';
  return join(fromHex(`0001020304050607080d08${issuer}${validity}${subject}88`), point);
}

/** The arguments of `establishKey` for both sides of one exchange. */
export function zigbeeExchanges(suite: number) {
  const spec = CURVES.find(({ name }) => name === SUITES[suite - 1].name);
  const reference = new Reference(spec as CurveSpec);
  const [ca] = reference.randomScalars(1);
  const [u, v] = ['11', '22'].map((byte) => {
    const [k, ephemeral] = reference.randomScalars(2);
    const certificate = certificateOf(suite, reference.point(k), byte.repeat(8));
    const address = fromHex(byte.repeat(8));
    return { certificate, address, d: toInteger(mmo(certificate)) * k + ca, ephemeral };
  });
  const side = (role: 'initiator' | 'responder', own: typeof u, peer: typeof u) => ({
    role,
    certificate: own.certificate,
    secretKey: reference.scalar(own.d),
    ephemeralSecretKey: reference.scalar(own.ephemeral),
    peerAddress: peer.address,
    peerCertificate: peer.certificate,
    peerEphemeralPublicKey: reference.point(peer.ephemeral),
    caPublicKey: reference.point(ca),
    now: VALID_FROM,
  });
  return { initiator: side('initiator', u, v), responder: side('responder', v, u) };
}
