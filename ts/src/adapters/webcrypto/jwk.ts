// JWKs, with the specification's checks in front of our reader, which forgives more.
import type { Hold } from '../../base/secrets.ts';
import { encodeBase64 } from '../../keys/digits.ts';
import { readJwk } from '../../keys/jwk.ts';
import type { ImportedKey } from '../../keys/key.ts';
import { refusal } from './arguments.ts';
import type { KeyRequest, KeySlots } from './crypto-key.ts';

function check(isMet: boolean, rule: string): asserts isMet {
  if (!isMet) throw refusal('DataError', `The JWK's ${rule}`);
}

function checkPurpose({ name, extractable, usages }: KeyRequest, jwk: JsonWebKey): void {
  const use = name === 'ECDSA' ? 'sig' : 'enc';
  check(jwk.kty === 'EC', '"kty" must be "EC"');
  check(usages.length === 0 || jwk.use === undefined || jwk.use === use, `"use" must be "${use}"`);
  if (jwk.key_ops !== undefined) {
    if (!Array.isArray(jwk.key_ops)) throw new TypeError('The JWK\'s "key_ops" must be an array');
    const operations = new Set(jwk.key_ops);
    check(operations.size === jwk.key_ops.length, '"key_ops" must not repeat');
    check(
      usages.every((usage) => operations.has(usage)),
      '"key_ops" must hold every usage',
    );
  }
  check(!extractable || jwk.ext === undefined || Boolean(jwk.ext), '"ext" forbids extraction');
  check(name !== 'ECDSA' || jwk.alg === undefined, '"alg" must be absent: none is for this curve');
}

function checkWidth(jwk: JsonWebKey, name: 'x' | 'y' | 'd', width: number): void {
  const text = jwk[name];
  const isSized = typeof text === 'string' && text.length === Math.ceil((4 * width) / 3);
  check(isSized, `"${name}" must be ${width} bytes in base64url`);
}

export function readStrictJwk(request: KeyRequest, jwk: JsonWebKey, hold: Hold): ImportedKey {
  const { curve } = request;
  checkPurpose(request, jwk);
  checkWidth(jwk, 'x', curve.lengths.sharedSecret);
  checkWidth(jwk, 'y', curve.lengths.sharedSecret);
  if (jwk.d !== undefined) checkWidth(jwk, 'd', curve.lengths.secretKey);
  return readJwk([curve], jwk, hold);
}

export function writeJwk({ curve, publicKey, secretKey, usages }: KeySlots): JsonWebKey {
  const yStart = curve.lengths.publicKey;
  return {
    key_ops: [...usages],
    ext: true,
    kty: 'EC',
    crv: curve.name,
    x: encodeBase64(publicKey.subarray(1, yStart), 'base64url'),
    y: encodeBase64(publicKey.subarray(yStart), 'base64url'),
    ...(secretKey && { d: encodeBase64(secretKey, 'base64url') }),
  };
}
