// Malformed and mutated signatures.
import crypto from 'node:crypto';
import { sign, verify } from 'binary-curves/ecdsa';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromDer, toDer } from '../../../ts/src/protocols/ecdsa/der.ts';
import { bitLength } from '../../../ts/tools/model/integers.ts';
import { BUILT_CURVES, targetsOf } from '../../support/curves.ts';
import { element, join, Oracle, toBytes } from './oracle.ts';

const SEED = 6979;

const magnitude = (value: bigint) => toBytes(value, Math.floor(bitLength(value) / 8) + 1);
const der = (r: bigint, s: bigint) =>
  element(0x30, element(2, magnitude(r)), element(2, magnitude(s)));

/** One to three flips, insertions, deletions or cuts, which leave something other than `original`. */
function mutations(original: Uint8Array): fc.Arbitrary<Uint8Array> {
  const edit = fc.record({
    kind: fc.constantFrom('flip', 'flip', 'insert', 'delete', 'cut'),
    // The headers of DER are few, and would seldom be hit.
    position: fc.oneof(fc.nat(5), fc.nat(original.length)),
    byte: fc.oneof(fc.constantFrom(0, 2, 0x30, 0x80, 0x81, 0xff), fc.nat(255)),
  });
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => {
      const bytes = [...original];
      for (const { kind, position, byte } of edits) {
        if (kind === 'flip') bytes[position] = (bytes[position] ?? 0) ^ (1 << (byte % 8));
        else if (kind === 'insert') bytes.splice(position, 0, byte);
        else bytes.splice(position, kind === 'delete' ? 1 : bytes.length);
      }
      return Uint8Array.from(bytes);
    })
    .filter((bytes) => Buffer.compare(bytes, original) !== 0);
}

describe.each([21, 29, 36, 72])('DER of integers of %i bytes', (width) => {
  const integer = fc
    .tuple(fc.bigInt(0n, (1n << BigInt(8 * width)) - 1n), fc.nat(8 * width))
    .map(([value, shift]) => value >> BigInt(shift));

  it('has minimal integers and lengths, and reads back', () => {
    const property = fc.property(integer, integer, (r, s) => {
      const compact = join(toBytes(r, width), toBytes(s, width));
      expect(toDer(compact)).toEqual(der(r, s));
      expect(fromDer(der(r, s), width)).toEqual(compact);
    });
    fc.assert(property, { seed: SEED, numRuns: 300 });
  });
});

it('takes the long form of a length from 128 up', () => {
  for (const length of [127, 128]) {
    const [r, s] = [1n << 480n, 1n << BigInt(8 * (length - 66))];
    const encoded = toDer(join(toBytes(r, 72), toBytes(s, 72)));
    expect([...encoded.subarray(1, 3)]).toEqual(length < 128 ? [127, 2] : [0x81, 128]);
    expect(fromDer(encoded, 72)).toBeDefined();
  }
});

describe.each(BUILT_CURVES.filter(({ family }) => family !== 'gls'))('$name', (spec) => {
  const oracle = new Oracle(spec);
  const message = oracle.bytes(20);
  const k = oracle.randomScalar();
  const r = oracle.abscissa(k) % spec.n;
  // A short s with its top bit set, so that it has a sign byte to lose.
  const s = (1n << 128n) - 1n;
  const d = oracle.divide(s * k - oracle.cut(oracle.hash(message)), r);
  const publicKey = oracle.publicKey(d);

  const [first, second] = [element(2, magnitude(r)), element(2, magnitude(s))];
  const body = join(first, second);
  const malformed = {
    empty: join(),
    compact: oracle.compact(r, s),
    'a byte after the sequence': join(der(r, s), [0]),
    'a byte after s': element(0x30, body, [0]),
    'a third integer': element(0x30, body, second),
    'no s': element(0x30, first),
    'an empty s': element(0x30, first, element(2)),
    'a set': element(0x31, body),
    'an octet string for s': element(0x30, first, element(4, magnitude(s))),
    'a padded r': element(0x30, element(2, [0], magnitude(r)), second),
    'a padded s': element(0x30, first, element(2, [0], magnitude(s))),
    'a negative s': element(0x30, first, element(2, magnitude(s).subarray(1))),
    'an r that overflows': der(r + (1n << BigInt(8 * oracle.width)), s),
    'a long length': join([0x30, 0x81, body.length], body),
    'a two-byte length': join([0x30, 0x82, 0, body.length], body),
    'a long length for s': element(0x30, first, [2, 0x81, 17], magnitude(s)),
    'an indefinite length': join([0x30, 0x80], body, [0, 0]),
    'a length too short': join([0x30, body.length - 1], body),
    'a length too long': join([0x30, body.length + 1], body),
    'a megabyte': new Uint8Array(2 ** 20).fill(0x30),
  };

  describe.each(targetsOf(spec.name))('$backend', ({ curve }) => {
    const verifies = (signature: Uint8Array, format: 'compact' | 'der') =>
      verify(curve, signature, message, publicKey, { format });

    it('accepts DER and no other encoding of the same numbers', () => {
      expect(crypto.verify('sha256', message, oracle.publicKeyObject(publicKey), der(r, s))).toBe(
        true,
      );
      expect(verifies(der(r, s), 'der')).toBe(true);
      expect(verifies(der(r, s), 'compact')).toBe(false);
      for (const [note, bytes] of Object.entries(malformed)) {
        expect(verifies(bytes, 'der'), note).toBe(false);
      }
    });

    it.each(['compact', 'der'] as const)('is false for a mutated %s signature', (format) => {
      const signature = sign(curve, message, oracle.scalar(d), { format });
      expect(verifies(signature, format)).toBe(true);
      const property = fc.property(mutations(signature), (bytes) => !verifies(bytes, format));
      fc.assert(property, { seed: SEED, numRuns: 40 });
    });
  });
});
