// node:crypto, as a rival and as the oracle for our results on the curves that it has.
import * as crypto from 'node:crypto';
import { type Case, Unavailable } from '../case.ts';
import { derivationCases, INFO, signatureCases } from '../cases/jobs.ts';
import { exchangeCases, type KeyPair, type Oracle, type Subject } from '../cases/schemes.ts';

type Key = crypto.KeyObject;

const NOTE =
  'node:crypto: key objects are made ahead, so it neither decodes nor decompresses the peer’s key.';

/** Some builds of Node, and other runtimes, leave the binary curves out. */
export function opensslHas(curve: string): boolean {
  return crypto.getCurves().includes(curve);
}

function generate(curve: string): crypto.KeyPairKeyObjectResult {
  if (curve === 'x25519') return crypto.generateKeyPairSync(curve);
  if (curve === 'ed25519') return crypto.generateKeyPairSync(curve);
  return crypto.generateKeyPairSync('ec', { namedCurve: curve === 'p256' ? 'prime256v1' : curve });
}

function schemeOf(curve: string) {
  if (curve.startsWith('sect') && !opensslHas(curve)) {
    throw new Unavailable(`this node:crypto has no ${curve}`);
  }
  const hash = curve === 'ed25519' ? null : 'sha256';
  const dsaEncoding = 'ieee-p1363';
  return {
    keygen(): KeyPair<Key, Key> {
      const { privateKey, publicKey } = generate(curve);
      return { secretKey: privateKey, publicKey };
    },
    sharedSecret,
    sign: (message: Uint8Array, key: Key) => crypto.sign(hash, message, { key, dsaEncoding }),
    verify: (signature: Uint8Array, message: Uint8Array, key: Key) =>
      crypto.verify(hash, message, { key, dsaEncoding }, signature),
  };
}

function sharedSecret(privateKey: Key, publicKey: Key): Uint8Array {
  return crypto.diffieHellman({ privateKey, publicKey });
}

function deriveBytes(secretKey: Key, publicKey: Key): ArrayBuffer {
  return crypto.hkdfSync('sha256', sharedSecret(secretKey, publicKey), '', INFO, 32);
}

export function opensslCases(curve: string): Case[] {
  const subject: Subject = { curve, implementation: 'node:crypto', kind: 'rival', note: NOTE };
  const load = () => schemeOf(curve);
  return [
    ...(curve === 'x25519'
      ? derivationCases(subject, load, { 'derive-bytes': deriveBytes })
      : signatureCases(subject, load)),
    ...(curve === 'ed25519' ? [] : exchangeCases(subject, load)),
  ];
}

export function opensslOracle(curve: string): Oracle | undefined {
  if (!opensslHas(curve)) return undefined;
  return {
    sharedSecret(secretKey, publicKey) {
      const ecdh = crypto.createECDH(curve);
      ecdh.setPrivateKey(secretKey);
      return ecdh.computeSecret(publicKey);
    },
    verify(signature, message, publicKey) {
      // An SPKI file ends with its point, so any key's file serves as the envelope.
      const key = generate(curve).publicKey.export({ type: 'spki', format: 'der' });
      const point = crypto.ECDH.convertKey(publicKey, curve) as Buffer;
      key.set(point, key.length - point.length);
      return schemeOf(curve).verify(
        signature,
        message,
        crypto.createPublicKey({ key, type: 'spki', format: 'der' }),
      );
    },
  };
}
