// The key exchange and signatures of node:crypto for the sect curves, in every runtime.

import type { Curve } from '../../base/types.ts';
import { infoOf } from '../../curve/internals.ts';
import { DOMAINS } from '../../generated/domains.ts';
import { ECDH, invalidCurve } from './ecdh.ts';
import { Exchange } from './exchange.ts';
import { Sign, sign, Verify, verify } from './signatures.ts';

export type { Sign, Verify };
export { ECDH, sign, verify };

/** A key exchange on the curve with this SECG name, such as 'sect239k1'. */
export function createECDH(curveName: string): ECDH {
  return new ECDH(curveName);
}

/** As `createECDH`, but a bundle holds only this curve, which may be a portable one. */
export function createECDHFor(curve: Curve): ECDH {
  if (!infoOf(curve).isStandard) throw invalidCurve();
  return new Exchange(curve);
}

/** Signs a message that comes in parts. `algorithm` names the hash, such as 'sha256'. */
export function createSign(algorithm: string): Sign {
  return new Sign(algorithm);
}

export function createVerify(algorithm: string): Verify {
  return new Verify(algorithm);
}

/** The SECG names that `createECDH` takes, sorted. */
export function getCurves(): string[] {
  return DOMAINS.map(({ name }) => name).sort();
}

/** For code that says `import crypto from 'node:crypto'`. */
export default {
  createECDH,
  createECDHFor,
  createSign,
  createVerify,
  ECDH,
  getCurves,
  sign,
  verify,
};
