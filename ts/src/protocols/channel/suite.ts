// One of our curves as Noise's DH.
import { CurveError } from '../../base/errors.ts';
import type { Curve } from '../../base/types.ts';
import { backendOf } from '../../curve/internals.ts';
import { hkdf } from '../../engine/hkdf.ts';
import { EMPTY } from './cipher.ts';
import { badHandshake, type Suite } from './noise.ts';

export function suiteOf(curve: Curve): Suite {
  const backend = backendOf(curve);
  return {
    name: curve.name,
    publicKeyBytes: curve.lengths.publicKey,
    keygen: curve.keygen,
    exchange(salt, secretKey, publicKey) {
      try {
        return curve.deriveBytes(secretKey, publicKey, { info: EMPTY, salt, length: 64 });
      } catch (error) {
        const isInvalid = error instanceof CurveError && error.code === 'INVALID_PUBLIC_KEY';
        throw isInvalid ? badHandshake(`has an invalid point (${error.reason})`) : error;
      }
    },
    expand: (salt) => hkdf(backend, EMPTY, salt, EMPTY, 64),
    hash: (...parts) => backend.sha256(...parts),
  };
}
