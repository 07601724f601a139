// Certificate-based key establishment (CBKE): ECMQV between certified keys, then a tag each way.
import { assertBytes, copyBytes } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import { areEqual } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { subtleFor } from '../../host/subtle.ts';
import { readFields, readPoint, Secrets } from '../group/arguments.ts';
import { mqv } from '../mqv/agreement.ts';
import {
  badCertificate,
  type Certificate,
  parse,
  publicKeyOf,
  type SuiteCurves,
} from './certificates.ts';
import { mmoHash, mmoMac } from './mmo.ts';

export interface Exchange {
  role: 'initiator' | 'responder';
  certificate: Uint8Array;
  /** The secret key that `certificate` stands for. */
  secretKey: Uint8Array;
  /** New for each exchange. */
  ephemeralSecretKey: Uint8Array;
  peerCertificate: Uint8Array;
  peerEphemeralPublicKey: Uint8Array;
  caPublicKey: Uint8Array;
}

export interface Confirmation {
  /** Our 16-byte tag, for the peer. */
  mac: Bytes;
  /**
   * Checks the peer's tag and gives the 16-byte link key.
   *
   * @throws {CurveError} AUTHENTICATION_FAILED.
   */
  confirm(peerMac: Uint8Array): Bytes;
}

/** What the tags say of one side. */
interface Party {
  prefix: number;
  subject: Bytes;
  ephemeralKey: Bytes;
}

const INITIATOR_PREFIX = 2;
const RESPONDER_PREFIX = 3;
/** The counters of the X9.63 key derivation. */
const MAC_KEY_COUNTER = [0, 0, 0, 1];
const LINK_KEY_COUNTER = [0, 0, 0, 2];

function prefixesOf(role: unknown): [own: number, peer: number] {
  if (role === 'initiator') return [INITIATOR_PREFIX, RESPONDER_PREFIX];
  if (role === 'responder') return [RESPONDER_PREFIX, INITIATOR_PREFIX];
  throw new TypeError("role must be 'initiator' or 'responder'");
}

function checkPair(own: Certificate, peer: Certificate): void {
  if (peer.suite !== own.suite) {
    throw badCertificate('peerCertificate', `is of suite ${peer.suite}, and ours of ${own.suite}`);
  }
  if (!areEqual(peer.issuer, own.issuer)) {
    throw badCertificate('peerCertificate', 'has another issuer than ours');
  }
}

function confirmation(mac: Bytes, expectedMac: Bytes, linkKey: Bytes): Confirmation {
  return {
    mac,
    confirm(peerMac) {
      assertBytes(peerMac, 'peerMac');
      if (areEqual(expectedMac, copyBytes(peerMac))) return linkKey.slice();
      const message =
        "The peer's tag is wrong: a message was altered, or a key, role or CA key is not the right one";
      throw new CurveError('AUTHENTICATION_FAILED', message);
    },
  };
}

export async function establish(curves: SuiteCurves, exchange: Exchange): Promise<Confirmation> {
  const given = readFields(exchange, 'exchange');
  const [ownPrefix, peerPrefix] = prefixesOf(given.role);
  const { fields } = parse(curves, given.certificate, 'certificate');
  const peerCertificate = parse(curves, given.peerCertificate, 'peerCertificate');
  checkPair(fields, peerCertificate.fields);
  const { curve } = fields;
  const secrets = new Secrets();
  try {
    const secretKey = secrets.readKey(curve, given.secretKey, 'secretKey');
    const ephemeralSecretKey = secrets.readKey(
      curve,
      given.ephemeralSecretKey,
      'ephemeralSecretKey',
    );
    const caPublicKey = readPoint(curve, given.caPublicKey, 'caPublicKey');
    const own: Party = {
      prefix: ownPrefix,
      subject: fields.subject,
      ephemeralKey: curve.getPublicKey(ephemeralSecretKey),
    };
    const peer: Party = {
      prefix: peerPrefix,
      subject: peerCertificate.fields.subject,
      ephemeralKey: readPoint(curve, given.peerEphemeralPublicKey, 'peerEphemeralPublicKey', true),
    };
    const subtle = subtleFor('establishKey');

    const publicKey = await publicKeyOf(peerCertificate, caPublicKey);
    const peerKeys = { publicKey, ephemeralPublicKey: peer.ephemeralKey };
    const z = secrets.hold(mqv(curve, { secretKey, ephemeralSecretKey }, peerKeys));
    const macKey = secrets.hold(await mmoHash(subtle, z, MAC_KEY_COUNTER));
    const tag = (from: Party, to: Party) =>
      mmoMac(
        subtle,
        macKey,
        [from.prefix],
        from.subject,
        to.subject,
        from.ephemeralKey,
        to.ephemeralKey,
      );
    return confirmation(
      await tag(own, peer),
      await tag(peer, own),
      await mmoHash(subtle, z, LINK_KEY_COUNTER),
    );
  } finally {
    secrets.wipe();
  }
}
