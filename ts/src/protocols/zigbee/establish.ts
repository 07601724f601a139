// Certificate-based key establishment (CBKE): ECMQV between certified keys, then a tag each way.
import { assertBytes, readOptions } from '../../base/arguments.ts';
import { CurveError } from '../../base/errors.ts';
import { areEqual, pinnedCopy, withSecrets } from '../../base/secrets.ts';
import type { Bytes } from '../../base/types.ts';
import { subtleFor } from '../../host/subtle.ts';
import { readPoint, readSecretKey } from '../group/arguments.ts';
import { mqv } from '../mqv/agreement.ts';
import { parse, publicKeyOf, type SuiteCurves } from './certificates.ts';
import { mmoHash, mmoMac } from './mmo.ts';
import { checkPeer, readNow } from './peer.ts';

export interface Establishment {
  role: 'initiator' | 'responder';
  certificate: Uint8Array;
  /** The secret key that `certificate` stands for. */
  secretKey: Uint8Array;
  /** New for each exchange. */
  ephemeralSecretKey: Uint8Array;
  /** The 8 bytes of the device that you mean to talk to, most significant first. */
  peerAddress: Uint8Array;
  peerCertificate: Uint8Array;
  peerEphemeralPublicKey: Uint8Array;
  caPublicKey: Uint8Array;
  /** Seconds since 1970, by default the clock's. `null`, on a device with no clock, skips the dates. */
  now?: number | null | undefined;
}

const FIELDS = [
  'role',
  'certificate',
  'secretKey',
  'ephemeralSecretKey',
  'peerAddress',
  'peerCertificate',
  'peerEphemeralPublicKey',
  'caPublicKey',
  'now',
] as const;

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

function confirmation(mac: Bytes, expectedMac: Bytes, linkKey: Bytes): Confirmation {
  return {
    mac,
    confirm(peerMac) {
      assertBytes(peerMac, 'peerMac');
      if (areEqual(expectedMac, peerMac)) return pinnedCopy(linkKey);
      const message =
        "The peer's tag is wrong: a message was altered, or a key, role or CA key is not the right one";
      throw new CurveError('AUTHENTICATION_FAILED', message);
    },
  };
}

export async function establish(
  curves: SuiteCurves,
  exchange: Establishment,
): Promise<Confirmation> {
  const given = readOptions(exchange, FIELDS, 'exchange');
  const [ownPrefix, peerPrefix] = prefixesOf(given.role);
  const { fields } = parse(curves, given.certificate, 'certificate');
  const peerCertificate = parse(curves, given.peerCertificate, 'peerCertificate');
  checkPeer(fields, peerCertificate.fields, given.peerAddress, readNow(given.now));
  const { curve } = fields;
  return withSecrets(async (hold) => {
    const secretKey = hold(readSecretKey(curve, given.secretKey, 'secretKey'));
    const ephemeralSecretKey = hold(
      readSecretKey(curve, given.ephemeralSecretKey, 'ephemeralSecretKey'),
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
    const z = hold(mqv(curve, { secretKey, ephemeralSecretKey }, peerKeys));
    const macKey = hold(await mmoHash(subtle, z, MAC_KEY_COUNTER));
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
  });
}
