// The core's SHA-256 and HMAC, against node:crypto.
import { createHash, createHmac } from 'node:crypto';
import { expect, it } from 'vitest';
import { backendOf } from '../../ts/src/curve/internals.ts';
import { BLOCK_EXCHANGES, PIECE_BYTES } from '../../ts/src/generated/abi.ts';
import { seededBytes, toHex } from '../support/bytes.ts';
import { TARGETS } from '../support/curves.ts';

const bytes = seededBytes('hash')(3 * PIECE_BYTES);
const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** Every length over three blocks, and around the ends of the pieces in which the core is fed. */
const LENGTHS = [
  ...range(0, 200),
  ...[1, 2].flatMap((n) => range(n * PIECE_BYTES - 66, n * PIECE_BYTES + 66)),
];

const CASES = LENGTHS.map((length) => {
  const message = bytes.subarray(0, length);
  const key = bytes.subarray(bytes.length - (length % 131));
  const cut = (7 * length) % (length + 1);
  return {
    key,
    parts: [message.subarray(0, cut), message.subarray(0, 0), message.subarray(cut)],
    expected: [createHash('sha256'), createHmac('sha256', key)].map((hash) =>
      hash.update(message).digest('hex'),
    ),
  };
});

it.each(TARGETS)('$label hashes every length, and leaves nothing in the block', ({ curve }) => {
  const backend = backendOf(curve);
  const found = CASES.map(({ key, parts }) =>
    [backend.sha256(...parts), backend.hmac(key, parts)].map(toHex),
  );
  expect(found).toEqual(CASES.map(({ expected }) => expected));
  // Only the request's four bytes, and the public keys of earlier calls, may stay.
  expect(backend.block.subarray(4, BLOCK_EXCHANGES).some(Boolean)).toBe(false);
});
