// The operations on points and on scalars, on every pair of a tiny curve.
#ifndef TINY_GROUP_LAWS_H
#define TINY_GROUP_LAWS_H

#include "common.h"

// iG + jG and i·(jG).
static uint64_t check_point_pairs(void) {
  uint64_t cases = 0;
  for (uint64_t i = 1; i < N; i++) {
    for (uint64_t j = 1; j < N; j++, cases++) {
      uint8_t p[BC_MAX_POINT_BYTES];
      uint8_t q[BC_MAX_POINT_BYTES];
      uint8_t out[BC_MAX_POINT_BYTES];
      const size_t p_length = encode(p, i, j % 2);
      const size_t q_length = encode(q, j, i % 2);
      const bool compressed = cases % 3 == 0;
      const BcStatus status = BC_UNIT.add_points(out, p, p_length, q, q_length, compressed);
      EXPECT(status == (i + j == N ? BC_PUBLIC_INFINITY : BC_OK), i, j);
      EXPECT(encodes(out, (i + j) % N, compressed), i, j);
      EXPECT(BC_UNIT.multiply_point(out, SCALAR(i), q, q_length, compressed) == BC_OK, i, j);
      EXPECT(encodes(out, i * j % N, compressed), i, j);
    }
  }
  return cases;
}

// The result, which a refusal must leave zero, or N for a refusal.
static uint64_t combine(uint64_t a, uint64_t b, BcScalarOperation operation) {
  uint8_t out[SCALAR_BYTES];
  const BcStatus status = BC_UNIT.combine_scalars(out, SCALAR(a), SCALAR(b), operation);
  EXPECT(status == BC_OK || (status == BC_SECRET_OUT_OF_RANGE && get(out, sizeof out) == 0), a, b);
  return status == BC_OK ? get(out, sizeof out) : N;
}

static uint64_t check_scalar_pairs(void) {
  uint64_t cases = 0;
  for (uint64_t a = 0; a <= N; a++) {
    const uint64_t inverse = combine(a, N, BC_SCALAR_INVERT);
    EXPECT(a % N == 0 ? inverse == N : inverse < N && a * inverse % N == 1, a, inverse);
    EXPECT(combine(a, N, BC_SCALAR_NEGATE) == (a < N ? (N - a) % N : N), a, 0);
    for (uint64_t b = 0; b <= N; b++, cases++) {
      const bool valid = a < N && b < N;
      EXPECT(combine(a, b, BC_SCALAR_ADD) == (valid ? (a + b) % N : N), a, b);
      EXPECT(combine(a, b, BC_SCALAR_MULTIPLY) == (valid ? a * b % N : N), a, b);
    }
  }
  return cases;
}

// Every integer of up to two bytes.
static uint64_t check_reduction(void) {
  uint64_t cases = 0;
  for (size_t length = 0; length <= 2; length++) {
    for (uint64_t a = 0; a >> 8 * length == 0; a++, cases++) {
      uint8_t integer[2];
      uint8_t out[SCALAR_BYTES];
      BC_UNIT.reduce_scalar(out, put(integer, length, a), length, false);
      EXPECT(get(out, sizeof out) == a % N, a, length);
      EXPECT((BC_UNIT.reduce_scalar(out, integer, length, true) == BC_OK) == (a > 0), a, length);
      EXPECT(get(out, sizeof out) == (a > 0 ? a % (N - 1) + 1 : 0), a, length);
    }
  }
  return cases;
}

#endif
