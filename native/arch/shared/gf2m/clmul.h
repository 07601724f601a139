// Polynomial products from a 64 x 64 bit carry-less multiply. The architecture defines, on each
// chunk of a Vec, clmul_low(a, b) = a0·b0 and clmul_high(a, b) = a1·b1.
//
// Products use Karatsuba's identity on every pair of words (Weimerskirch and Paar, ePrint
// 2006/224): a_i·b_j + a_j·b_i = (a_i + a_j)(b_i + b_j) + a_i·b_i + a_j·b_j. For n words that is
// n(n + 1)/2 multiplies, with no padding when n is odd.
#ifndef BC_GF2M_CLMUL_H
#define BC_GF2M_CLMUL_H

#include "shared/gf2m/shape.h"

// One for each position at which a product of two words can start.
#define COLUMNS (2 * FIELD_WORDS - 1)

typedef struct {
  Vec chunk[FE_CHUNKS];
} Factor;

ALWAYS_INLINE void factor_prepare(Factor *f, const Vec *a) {
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) { f->chunk[i] = a[i]; }
}

// Sets each column to the sum of the a_i·b_i that the identity puts there.
ALWAYS_INLINE void columns_from_diagonal(Vec *column, const Vec *diagonal) {
  Vec sum = VEC_ZERO;
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) {
    sum ^= diagonal[i];
    column[i] = sum;
  }
  UNROLL for (int i = FIELD_WORDS; i < COLUMNS; i++) { column[i] = sum ^ column[i - FIELD_WORDS]; }
}

// Overlaps `count` columns, each two words wide, into `chunks` chunks.
ALWAYS_INLINE void poly_from_columns(Vec *c, int chunks, const Vec *column, int count) {
  UNROLL for (int i = 0; i < chunks; i++) {
    const Vec below = i > 0 && 2 * i - 1 < count ? column[2 * i - 1] : VEC_ZERO;
    const Vec above = 2 * i + 1 < count ? column[2 * i + 1] : VEC_ZERO;
    c[i] = (2 * i < count ? column[2 * i] : VEC_ZERO) ^ vec_straddle(below, above);
  }
}

// a_i + a_j, in the half of the chunk that holds a_i.
ALWAYS_INLINE Vec word_sum(const Vec *a, int i, int j) {
  return a[i / 2] ^ (i % 2 == j % 2 ? a[j / 2] : vec_straddle(a[j / 2], a[j / 2]));
}

ALWAYS_INLINE Vec clmul_half(Vec a, Vec b, int half) {
  return half ? clmul_high(a, b) : clmul_low(a, b);
}

ALWAYS_INLINE void poly_mul(Vec *c, const Factor *f, const Vec *b) {
  const Vec *a = f->chunk;
  Vec diagonal[FIELD_WORDS];
  Vec column[COLUMNS];
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) {
    diagonal[i] = clmul_half(a[i / 2], b[i / 2], i % 2);
  }
  columns_from_diagonal(column, diagonal);
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) {
    UNROLL for (int j = 0; j < FIELD_WORDS; j++) {
      if (i < j) {
        column[i + j] ^= clmul_half(word_sum(a, i, j), word_sum(b, i, j), i % 2);
      }
    }
  }
  poly_from_columns(c, 2 * FE_CHUNKS, column, COLUMNS);
}

ALWAYS_INLINE void poly_mul_words(Vec *c, const uint64_t *w, const Vec *a, const Vec *b) {
  Vec pair;
  __builtin_memcpy(&pair, w, sizeof pair);
  const Vec first = vec_zip_low(pair, pair);
  const Vec second = vec_zip_high(pair, pair);
  Vec column[FIELD_WORDS];
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) {
    column[i] = clmul_half(first, a[i / 2], i % 2) ^ clmul_half(second, b[i / 2], i % 2);
  }
  poly_from_columns(c, FE_CHUNKS + 1, column, FIELD_WORDS);
}

#ifndef HAS_VEC_SQUARE
ALWAYS_INLINE void vec_square(Vec *c, Vec a) {
  c[0] = clmul_low(a, a);
  c[1] = clmul_high(a, a);
}
#endif

#endif
