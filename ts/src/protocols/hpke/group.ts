// Our curves as the KEM's groups. Public keys are compressed.
import type { Curve } from '../../base/types.ts';
import { backendOf, infoOf } from '../../curve/internals.ts';
import type { DhGroup } from './dhkem.ts';

/** IANA has no number for these curves. Ours are part of the format of sealed messages. */
const KEM_ID_BASE = 0xff00;
const GLS254_KEM_ID = 0xff80;

export function groupOf(curve: Curve): DhGroup {
  const { name, oid, isStandard, orderBits, fieldBytes } = infoOf(curve);
  const { keygen, getPublicKey, getSharedSecret, utils } = curve;
  return {
    name,
    kemId: isStandard ? KEM_ID_BASE + Number(oid.split('.').pop()) : GLS254_KEM_ID,
    orderBits,
    publicKeyBytes: 1 + fieldBytes,
    keygen,
    isValidSecretKey: utils.isValidSecretKey,
    readPublicKey: (publicKey) => utils.convertPublicKey(publicKey, true),
    getPublicKey,
    getSharedSecret,
    hmac: (key, parts) => backendOf(curve).hmac(key, parts),
  };
}
