// Products and squares in GF(2^m). The compound operations let each architecture save what it can:
// an idle half of the multiplier, the preparation of a common factor, or a reduction.
#ifndef BC_GF2M_MUL_H
#define BC_GF2M_MUL_H

#include "field/count.h"
#include "field/gf2m/element.h"
#include "field/gf2m/reduce.h"

ALWAYS_INLINE void vecs_reduce(Vec *r, const Vec *product) {
  poly_reduce(r, (Bits){product, PRODUCT_BITS, CHUNK_WORDS});
}

ALWAYS_INLINE void vecs_mul_unreduced(Vec *product, const Vec *a, const Vec *b) {
  Factor factor;
  factor_prepare(&factor, a);
  poly_mul(product, &factor, b);
}

ALWAYS_INLINE void vecs_sqr(Vec *a) {
  Vec square[2 * FE_CHUNKS];
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) { vec_square(&square[2 * i], a[i]); }
  vecs_reduce(a, square);
}

ALWAYS_INLINE void fe_mul_unreduced(Vec *product, const Fe *a, const Fe *b) {
  Vec x[FE_CHUNKS];
  Vec y[FE_CHUNKS];
  vecs_from_fe(x, a);
  vecs_from_fe(y, b);
  vecs_mul_unreduced(product, x, y);
}

ALWAYS_INLINE void fe_reduce(Fe *r, const Vec *product) {
  Vec reduced[FE_CHUNKS];
  vecs_reduce(reduced, product);
  fe_from_vecs(r, reduced);
}

NEVER_INLINE void fe_mul(Fe *r, const Fe *a, const Fe *b) {
  COUNT(products, 1);
  Vec product[2 * FE_CHUNKS];
  fe_mul_unreduced(product, a, b);
  fe_reduce(r, product);
}

NEVER_INLINE void fe_sqr_times(Fe *r, const Fe *a, int times) {
  COUNT(squarings, times);
  Vec x[FE_CHUNKS];
  vecs_from_fe(x, a);
  KEEP_ROLLED for (int i = 0; i < times; i++) { vecs_sqr(x); }
  fe_from_vecs(r, x);
}

static inline void fe_sqr(Fe *r, const Fe *a) { fe_sqr_times(r, a, 1); }

#if VEC_CHUNKS == 2

ALWAYS_INLINE void vecs_from_pair(Vec *r, const Fe *a, const Fe *b) {
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) { r[i] = vec_join(a->chunk[i], b->chunk[i]); }
}

ALWAYS_INLINE void pair_from_vecs(Fe *r, Fe *s, const Vec *a) {
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) {
    r->chunk[i] = vec_low(a[i]);
    s->chunk[i] = vec_high(a[i]);
  }
}

NEVER_INLINE void fe_mul_pair(Fe *r, const Fe *a, const Fe *b, Fe *s, const Fe *c, const Fe *d) {
  COUNT(products, 2);
  Vec x[FE_CHUNKS];
  Vec y[FE_CHUNKS];
  Vec product[2 * FE_CHUNKS];
  vecs_from_pair(x, a, c);
  vecs_from_pair(y, b, d);
  vecs_mul_unreduced(product, x, y);
  vecs_reduce(x, product);
  pair_from_vecs(r, s, x);
}

NEVER_INLINE void fe_sqr_pair(Fe *r, const Fe *a, Fe *s, const Fe *b) {
  COUNT(squarings, 2);
  Vec x[FE_CHUNKS];
  vecs_from_pair(x, a, b);
  vecs_sqr(x);
  pair_from_vecs(r, s, x);
}

#include "field/gf2m/in_pairs.h"

#else

#include "field/gf2m/one_by_one.h"

NEVER_INLINE void fe_mul_both(Fe *r, Fe *s, const Fe *a, const Fe *b, const Fe *c) {
  COUNT(products, 2);
  Factor factor;
  Fe results[2];
  factor_prepare(&factor, a->chunk);
  KEEP_ROLLED for (int i = 0; i < 2; i++) {
    Vec product[2 * FE_CHUNKS];
    poly_mul(product, &factor, (i ? c : b)->chunk);
    fe_reduce(&results[i], product);
  }
  *r = results[0];
  *s = results[1];
}

NEVER_INLINE void fe_mul_sum(Fe *r, const Fe *a, const Fe *b, const Fe *c, const Fe *d) {
  COUNT(products, 2);
  Vec sum[2 * FE_CHUNKS] = {0};
  KEEP_ROLLED for (int i = 0; i < 2; i++) {
    Vec product[2 * FE_CHUNKS];
    fe_mul_unreduced(product, i ? c : a, i ? d : b);
    UNROLL for (int j = 0; j < 2 * FE_CHUNKS; j++) { sum[j] ^= product[j]; }
  }
  fe_reduce(r, sum);
}

#endif
#endif
