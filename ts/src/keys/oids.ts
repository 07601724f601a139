// Object identifiers: those that the reader acts on, and those that it only names in a refusal.

export const EC_PUBLIC_KEY = '1.2.840.10045.2.1';
/** id-ecPublicKey, and the same key restricted to ECDH or to ECMQV (RFC 5480, 2.1). */
export const EC_ALGORITHMS = [EC_PUBLIC_KEY, '1.3.132.1.12', '1.3.132.1.13'];
export const PRIME_FIELD = '1.2.840.10045.1.1';
export const BINARY_FIELD = '1.2.840.10045.1.2';
export const TRINOMIAL_BASIS = `${BINARY_FIELD}.3.2`;
export const PENTANOMIAL_BASIS = `${BINARY_FIELD}.3.3`;
export const SIGNED_DATA = '1.2.840.113549.1.7.2';

/** Names by parent OID, then by last arc. Curves are spelled as OpenSSL spells them. */
const FOREIGN_NAMES: Record<string, Record<string, string>> = {
  '1.2.156.10197.1': { 301: 'SM2' },
  '1.2.840.10040.4': { 1: 'DSA' },
  '1.2.840.10046.2': { 1: 'finite-field Diffie-Hellman' },
  '1.2.840.113549.1.1': { 1: 'RSA', 10: 'RSA-PSS' },
  '1.2.840.113549.1.3': { 1: 'finite-field Diffie-Hellman' },
  '1.3.101': { 110: 'X25519', 111: 'X448', 112: 'Ed25519', 113: 'Ed448' },
  '1.2.840.10045.3.0': {
    1: 'c2pnb163v1',
    2: 'c2pnb163v2',
    3: 'c2pnb163v3',
    4: 'c2pnb176v1',
    5: 'c2tnb191v1',
    6: 'c2tnb191v2',
    7: 'c2tnb191v3',
    10: 'c2pnb208w1',
    11: 'c2tnb239v1',
    12: 'c2tnb239v2',
    13: 'c2tnb239v3',
    16: 'c2pnb272w1',
    17: 'c2pnb304w1',
    18: 'c2tnb359v1',
    19: 'c2pnb368w1',
    20: 'c2tnb431r1',
  },
  '1.2.840.10045.3.1': {
    1: 'prime192v1 (P-192)',
    2: 'prime192v2',
    3: 'prime192v3',
    4: 'prime239v1',
    5: 'prime239v2',
    6: 'prime239v3',
    7: 'prime256v1 (P-256)',
  },
  '1.3.132.0': {
    4: 'sect113r1',
    5: 'sect113r2',
    6: 'secp112r1',
    7: 'secp112r2',
    8: 'secp160r1',
    9: 'secp160k1',
    10: 'secp256k1',
    22: 'sect131r1',
    23: 'sect131r2',
    28: 'secp128r1',
    29: 'secp128r2',
    30: 'secp160r2',
    31: 'secp192k1',
    32: 'secp224k1',
    33: 'secp224r1 (P-224)',
    34: 'secp384r1 (P-384)',
    35: 'secp521r1 (P-521)',
  },
  '1.3.36.3.3.2.8.1.1': Object.fromEntries(
    [160, 192, 224, 256, 320, 384, 512].flatMap((bits, i) => [
      [2 * i + 1, `brainpoolP${bits}r1`],
      [2 * i + 2, `brainpoolP${bits}t1`],
    ]),
  ),
  '2.23.43.1.4': Object.fromEntries(
    [1, 4, 5, 6, 7, 8, 9, 12].map((arc) => [arc, `wap-wsg-idm-ecid-wtls${arc}`]),
  ),
};

/** Ukraine's signatures, whose keys are on binary curves but in an encoding of their own. */
const DSTU_4145 = '1.2.804.2.1.1.1.1.3.1.';

export function foreignName(oid: string, kind: 'curve' | 'algorithm'): string {
  if (oid.startsWith(DSTU_4145)) return 'DSTU 4145, which has its own curves and signatures';
  const dot = oid.lastIndexOf('.');
  return FOREIGN_NAMES[oid.slice(0, dot)]?.[oid.slice(dot + 1)] ?? `the ${kind} with OID ${oid}`;
}
