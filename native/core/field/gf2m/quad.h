// The Fe4 of field.h: a slice where one lane has registers of four words, and elsewhere an array.
#ifndef BC_GF2M_QUAD_H
#define BC_GF2M_QUAD_H

#define FE4_IS_SLICED (FE_LANES == 1 && VEC_WORDS == 4)

#if FE4_IS_SLICED
#include "field/gf2m/quad_sliced.h"
#else

#if FE_LANES == 1 && VEC_WORDS == 2
#include "field/gf2m/slice_pack.h"
#endif

typedef struct {
  Fe at[4];
} Fe4;

static inline void fe4_pack(Fe4 *r, const Fe *a) { __builtin_memcpy(r->at, a, sizeof r->at); }
static inline void fe4_unpack(Fe *r, const Fe4 *a) { __builtin_memcpy(r, a->at, sizeof a->at); }

#if FE_PREPARES_FACTORS

// Products come from memory here, and two are reduced as a slice in two thirds of the time.
NEVER_INLINE void fe_reduce_two(Fe *r, Fe *s, Vec (*products)[2 * FE_CHUNKS]) {
  Vec words[2 * FIELD_WORDS];
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) {
    words[2 * i] = vec_zip_low(products[0][i], products[1][i]);
    words[2 * i + 1] = vec_zip_high(products[0][i], products[1][i]);
  }
  Slice pair;
  Fe both[2];
  poly_reduce(pair.word, (Bits){words, PRODUCT_BITS, 1});
  slice_unpack(both, &pair);
  *r = both[0];
  *s = both[1];
}

// r_i = a_i·b_i for two elements in a row.
ALWAYS_INLINE void fe_mul_two(Fe *r, const Fe *a, const Fe *b) {
  COUNT(products, 2);
  Factor factor;
  Vec products[2][2 * FE_CHUNKS];
  UNROLL for (int i = 0; i < 2; i++) {
    factor_prepare(&factor, b[i].chunk);
    poly_mul(products[i], &factor, a[i].chunk);
  }
  fe_reduce_two(&r[0], &r[1], products);
}

#else

ALWAYS_INLINE void fe_mul_two(Fe *r, const Fe *a, const Fe *b) {
  fe_mul(&r[0], &a[0], &b[0]);
  fe_mul(&r[1], &a[1], &b[1]);
}

#endif

static inline void fe4_mul(Fe4 *r, const Fe4 *a, const Fe4 *b) {
  fe_mul_two(&r->at[0], &a->at[0], &b->at[0]);
  fe_mul_two(&r->at[2], &a->at[2], &b->at[2]);
}

static inline void fe4_mul_unit_third(Fe4 *r, const Fe4 *a, const Fe4 *b) {
  fe_mul_two(&r->at[0], &a->at[0], &b->at[0]);
  r->at[2] = a->at[2];
  fe_mul(&r->at[3], &a->at[3], &b->at[3]);
}

static inline void fe4_swap_odd_if(Fe4 *r, LaneMask mask) {
  Fe difference;
  fe_add(&difference, &r->at[1], &r->at[3]);
  fe_add_masked(&r->at[1], mask, &difference);
  fe_add_masked(&r->at[3], mask, &difference);
}

#if FE_LANES > 1

// Two elements at a time, so that the squarings of one fill the waits of the other.
NEVER_INLINE void fe4_sqr_times(Fe4 *r, const Fe4 *a, int times) {
  KEEP_ROLLED for (int i = 0; i < 4; i += 2) {
    Slice first = a->at[i];
    Slice second = a->at[i + 1];
    KEEP_ROLLED for (int j = 0; j < times; j++) {
      slice_sqr(&first);
      slice_sqr(&second);
    }
    r->at[i] = first;
    r->at[i + 1] = second;
  }
}

// The fourth result differs from the second by e·f.
NEVER_INLINE void fe4_cross(Fe4 *r, const Fe4 *a) {
  Fe e;
  Fe f;
  fe_add(&e, &a->at[0], &a->at[2]);
  fe_add(&f, &a->at[1], &a->at[3]);
  fe_mul_sum(&r->at[1], &a->at[0], &a->at[1], &a->at[2], &a->at[3]);
  fe_mul(&r->at[3], &e, &f);
  fe_add(&r->at[3], &r->at[3], &r->at[1]);
  fe_sqr_pair(&r->at[0], &e, &r->at[2], &f);
}

#else

NEVER_INLINE void fe4_sqr_times(Fe4 *r, const Fe4 *a, int times) {
  KEEP_ROLLED for (int i = 0; i < 4; i += VEC_WORDS) {
#if VEC_WORDS == 2
    COUNT(squarings, 2 * times);
    Slice pair;
    slice_pack(&pair, &a->at[i]);
    KEEP_ROLLED for (int j = 0; j < times; j++) { slice_sqr(&pair); }
    slice_unpack(&r->at[i], &pair);
#else
    fe_sqr_times(&r->at[i], &a->at[i], times);
#endif
  }
}

// With e = a0 + a2 and f = a1 + a3, the second result is f·a0 + e·a3, which shares a
// factor with e·f, its difference from the fourth.
NEVER_INLINE void fe4_cross(Fe4 *r, const Fe4 *a) {
  COUNT(products, 3);
  Fe e;
  Fe f;
  fe_add(&e, &a->at[0], &a->at[2]);
  fe_add(&f, &a->at[1], &a->at[3]);
  Factor factor;
  Vec products[3][2 * FE_CHUNKS];
  const Fe *others[3] = {&e, &a->at[0], &a->at[3]};
  KEEP_ROLLED for (int i = 0; i < 3; i++) {
    if (i != 1) {
      factor_prepare(&factor, i == 0 ? f.chunk : e.chunk);
    }
    poly_mul(products[i], &factor, others[i]->chunk);
  }
#if FE_PREPARES_FACTORS
  UNROLL for (int j = 0; j < FIELD_WORDS; j++) {
    products[0][j] ^= products[1][j] ^= products[2][j];
  }
  fe_reduce_two(&r->at[3], &r->at[1], products);
#else
  KEEP_ROLLED for (int i = 1; i >= 0; i--) {
    UNROLL for (int j = 0; j < 2 * FE_CHUNKS; j++) { products[i][j] ^= products[i + 1][j]; }
    fe_reduce(&r->at[3 - 2 * i], products[i]);
  }
#endif
  fe_sqr(&r->at[0], &e);
  fe_sqr(&r->at[2], &f);
}

#endif
#endif

ALWAYS_INLINE void fe4_look_up(Fe4 *r, const Fe4 *table, size_t entries, LaneWord index) {
#if FE_LANES > 1
  // Two elements at a time, whose words stay in registers.
  KEEP_ROLLED for (int i = 0; i < 4; i += 2) {
    Fe first = {0};
    Fe second = {0};
    KEEP_ROLLED for (size_t entry = 0; entry < entries; entry++) {
      const LaneMask wanted = lanes_if_equal(index, entry);
      fe_add_masked(&first, wanted, &table[entry].at[i]);
      fe_add_masked(&second, wanted, &table[entry].at[i + 1]);
    }
    r->at[i] = first;
    r->at[i + 1] = second;
  }
#else
  table_lookup(r, table, sizeof *table, entries, index);
#endif
}

#endif
