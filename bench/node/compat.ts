// node-compat's calls, on its own key objects and on Node's, to set beside the direct calls.
import * as nodeCrypto from 'node:crypto';
import { getCurve } from 'binary-curves';
import * as compat from 'binary-curves/node-compat';
import type { Case } from '../case.ts';
import { signatureCases } from '../cases/jobs.ts';
import { defaultSubject } from '../cases/ours.ts';
import { exchangeCases } from '../cases/schemes.ts';
import { opensslHas } from './openssl.ts';

type Key = nodeCrypto.KeyObject;

const dropIn = compat as unknown as typeof nodeCrypto;
const { sign, verify, diffieHellman } = dropIn;
const KEY_MAKERS = { 'its own keys': dropIn, 'Node’s keys': nodeCrypto };
const NOTE =
  'node-compat: a key object holds its point whole, where a direct call decompresses it.';
const TIMED = ['sign', 'verify', 'shared-secret'];

export function compatCases(namedCurve: string): Case[] {
  const ours = defaultSubject(getCurve(namedCurve));
  if (!ours || !opensslHas(namedCurve)) return [];
  return Object.entries(KEY_MAKERS).flatMap(([implementation, { generateKeyPairSync }]) => {
    const subject = { ...ours, implementation, note: NOTE };
    const load = () => ({
      keygen() {
        const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve });
        return { secretKey: privateKey, publicKey };
      },
      sign: (message: Uint8Array, key: Key) => sign('sha256', message, key),
      verify: (signature: Uint8Array, message: Uint8Array, key: Key) =>
        verify('sha256', message, key, signature),
      sharedSecret: (privateKey: Key, publicKey: Key) => diffieHellman({ privateKey, publicKey }),
    });
    return [...signatureCases(subject, load), ...exchangeCases(subject, load)]
      .filter(({ operation }) => TIMED.includes(operation))
      .map((timed) => ({ ...timed, operation: `compat-${timed.operation}` }));
  });
}
