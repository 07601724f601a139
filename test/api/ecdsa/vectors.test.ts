import { sign, verify } from 'binary-curves/ecdsa';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../../support/bytes.ts';
import { SECT_TARGETS } from '../../support/curves.ts';
import { published } from '../../support/vectors.ts';

const rfc6979 = published('ecdsa-rfc6979');
const sigVer = published('sigver-cavp');

describe.each(SECT_TARGETS.filter(({ spec }) => spec.nistName))('$label', ({ name, curve }) => {
  it.skipIf(!rfc6979)("gives RFC 6979's signatures", () => {
    expect(rfc6979[name].length).toBeGreaterThan(0);
    for (const { hash, msg, d, public: publicKey, r, s } of rfc6979[name]) {
      const signature = sign(curve, fromHex(msg), fromHex(d), { hash, nonce: 'rfc6979' });
      expect(toHex(signature), `${hash} of ${msg}`).toBe(r + s);
      expect(verify(curve, signature, fromHex(msg), fromHex(publicKey), { hash })).toBe(true);
    }
  });

  it.skipIf(!sigVer)("gives NIST's verdicts", () => {
    expect(new Set(sigVer[name].map(({ valid }: { valid: boolean }) => valid)).size).toBe(2);
    for (const { hash, msg, public: publicKey, r, s, valid } of sigVer[name]) {
      const verdict = verify(curve, fromHex(r + s), fromHex(msg), fromHex(publicKey), { hash });
      expect(verdict, `r = ${r}`).toBe(valid);
    }
  });
});
