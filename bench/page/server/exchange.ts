// The server's half of the demonstration. All but GLS-254 itself is node:crypto, so a message that
// gets through shows that another implementation agrees with our derivation and `verify`.
import * as crypto from 'node:crypto';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Curve, getCurve } from 'binary-curves';
import { sign } from 'binary-curves/ecdsa';
import { importKey } from 'binary-curves/keys';
import { ALL_CURVES } from '../../curves.ts';
import { opensslHas } from '../../node/openssl.ts';
import {
  type Answer,
  FINGERPRINT_BYTES,
  type Identity,
  KEY_INFO,
  replyTo,
  type Sealed,
  transcriptOf,
} from '../messages.ts';
import { HttpError, hexField } from './http.ts';

const MOST_SESSIONS = 100;
const IV_BYTES = 12;
const TAG_BYTES = 16;

/** What the server does on one curve. */
interface Party {
  readonly implementation: string;
  readonly identityKey: Uint8Array;
  agree(clientKey: Uint8Array): { publicKey: Uint8Array; secret: Uint8Array };
  sign(transcript: Uint8Array): Uint8Array;
}

function ownParty(curve: Curve): Party {
  const identity = curve.keygen();
  return {
    implementation: curve.backend(),
    identityKey: identity.publicKey,
    agree(clientKey) {
      const { secretKey, publicKey } = curve.keygen();
      const secret = curve.getSharedSecret(secretKey, clientKey);
      secretKey.fill(0);
      return { publicKey, secret };
    },
    sign: (transcript) => sign(curve, transcript, identity.secretKey),
  };
}

function opensslParty(curve: Curve): Party {
  const { publicKey, privateKey } = crypto.generateKeyPairSync('ec', { namedCurve: curve.name });
  const point = importKey(publicKey.export({ type: 'spki', format: 'der' })).publicKey;
  return {
    implementation: `OpenSSL ${process.versions.openssl}`,
    identityKey: curve.utils.convertPublicKey(point, true),
    agree(clientKey) {
      const ecdh = crypto.createECDH(curve.name);
      const publicKey = Buffer.from(ecdh.generateKeys('hex', 'compressed'), 'hex');
      return { publicKey, secret: ecdh.computeSecret(clientKey) };
    },
    sign: (transcript) =>
      crypto.sign('sha256', transcript, { key: privateKey, dsaEncoding: 'ieee-p1363' }),
  };
}

function curveOf(request: Record<string, unknown>): Curve {
  const name = ALL_CURVES.find((known) => known === request.curve);
  if (!name) throw new HttpError(400, `“curve” must be one of ${ALL_CURVES.join(', ')}.`);
  return getCurve(name);
}

function decrypt(key: Buffer, iv: Buffer, sealed: Buffer): string {
  try {
    const cipher = crypto.createDecipheriv('aes-256-gcm', key, iv, { authTagLength: TAG_BYTES });
    cipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([
      cipher.update(sealed.subarray(0, -TAG_BYTES)),
      cipher.final(),
    ]).toString();
  } catch {
    throw new HttpError(400, 'The server could not decrypt the message: the keys differ.');
  }
}

function encrypt(key: Buffer, text: string): Sealed {
  const iv = crypto.randomBytes(IV_BYTES);
  const cipher = crypto.createCipheriv('aes-256-gcm', key, iv);
  const sealed = Buffer.concat([cipher.update(text), cipher.final(), cipher.getAuthTag()]);
  return { iv: iv.toString('hex'), ciphertext: sealed.toString('hex') };
}

export class Sessions {
  readonly #keys = new Map<unknown, { inbound: Buffer; outbound: Buffer }>();
  readonly #parties = new Map<Curve, Party>();

  /** Each curve has an identity of its own, which lasts as long as the server. */
  #partyOn(curve: Curve): Party {
    const party =
      this.#parties.get(curve) ?? (opensslHas(curve.name) ? opensslParty : ownParty)(curve);
    this.#parties.set(curve, party);
    return party;
  }

  identity(request: Record<string, unknown>): Identity {
    return { publicKey: bytesToHex(this.#partyOn(curveOf(request)).identityKey) };
  }

  open(offer: Record<string, unknown>): Answer {
    const curve = curveOf(offer);
    // Node 20's computeSecret accepts points outside the subgroup, so this package checks first.
    const clientKey = curve.utils.convertPublicKey(hexField(offer, 'publicKey'), true);
    const party = this.#partyOn(curve);
    const { publicKey, secret } = party.agree(clientKey);
    const transcript = transcriptOf(clientKey, publicKey);
    const derive = (info: string): Buffer =>
      Buffer.from(crypto.hkdfSync('sha256', secret, transcript, info, 32));

    const session = crypto.randomUUID();
    this.#keys.set(session, {
      inbound: derive(KEY_INFO.toServer),
      outbound: derive(KEY_INFO.toClient),
    });
    if (this.#keys.size > MOST_SESSIONS) this.#keys.delete(this.#keys.keys().next().value);

    return {
      session,
      publicKey: bytesToHex(publicKey),
      signature: bytesToHex(party.sign(transcript)),
      fingerprint: derive(KEY_INFO.fingerprint).toString('hex', 0, FINGERPRINT_BYTES),
      implementation: party.implementation,
    };
  }

  answer(message: Record<string, unknown>): Sealed {
    const keys = this.#keys.get(message.session);
    if (!keys) throw new HttpError(404, 'The server has forgotten this exchange.');
    const text = decrypt(keys.inbound, hexField(message, 'iv'), hexField(message, 'ciphertext'));
    return encrypt(keys.outbound, replyTo(text));
  }
}
