// The Fe4 of one lane in registers of four words: a slice. Operations are counted as the formulas
// state them, whatever the spare words do.
#ifndef BC_GF2M_QUAD_SLICED_H
#define BC_GF2M_QUAD_SLICED_H

#include "field/count.h"
#include "field/gf2m/slice_mul.h"
#include "field/gf2m/slice_pack.h"

typedef Slice Fe4;

static inline void fe4_pack(Fe4 *r, const Fe *a) { slice_pack(r, a); }
static inline void fe4_unpack(Fe *r, const Fe4 *a) { slice_unpack(r, a); }

static inline void fe4_mul(Fe4 *r, const Fe4 *a, const Fe4 *b) {
  COUNT(products, 4);
  slice_mul(r, a, b);
}

static inline void fe4_mul_unit_third(Fe4 *r, const Fe4 *a, const Fe4 *b) {
  COUNT(products, 3);
  slice_mul(r, a, b);
}

static inline void fe4_sqr_times(Fe4 *r, const Fe4 *a, int times) {
  COUNT(squarings, 4 * times);
  slice_sqr_times(r, a, times);
}

// (a0, a2, a0, a2)·(a1, a3, a3, a1) puts each sum of products in the chunk where it belongs.
NEVER_INLINE void fe4_cross(Fe4 *r, const Fe4 *a) {
  COUNT(products, 3);
  COUNT(squarings, 2);
  Vec left[FIELD_WORDS];
  Vec right[FIELD_WORDS];
  Vec squares[COLUMNS] = {0};
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) {
    left[i] = VEC_PERMUTE(a->word[i], 0, 2, 0, 2);
    right[i] = VEC_PERMUTE(a->word[i], 1, 3, 3, 1);
    const Vec terms = vec_blend(left[i], right[i]);
    Vec square[2];
    vec_square(square, terms ^ vec_straddle(terms, terms));
    squares[2 * i] = square[0];
  }
  Vec even[COLUMNS];
  Vec odd[COLUMNS];
  slice_columns(even, odd, left, right);
  UNROLL for (int i = 0; i < COLUMNS; i++) { odd[i] ^= even[i]; }
  slice_reduce_columns(r, squares, odd);
}

static inline void fe4_swap_odd_if(Fe4 *r, LaneMask mask) {
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) {
    r->word[i] ^= (r->word[i] ^ VEC_PERMUTE(r->word[i], 0, 3, 2, 1)) & mask;
  }
}

#endif
