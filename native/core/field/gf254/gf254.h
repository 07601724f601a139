// GF(2^254) = GF(2^127)[u]/(u² + u + 1), for field.h. An element is c0 + c1·u.
#ifndef BC_GF254_H
#define BC_GF254_H

#include "field/count.h"
#include "field/gf254/subfield.h"

static inline void fe_load_lanes(Fe *r, const LaneWord *words) {
  fe_join(r, half_make(words[0], words[1]), half_make(words[2], words[3]));
}

static inline void fe_store(LaneWord *words, const Fe *a) {
  half_store(words, fe_c0(a));
  half_store(words + 2, fe_c1(a));
}

ALWAYS_INLINE void fe_select(Fe *r, LaneMask mask, const Fe *a, const Fe *b) {
  Fe difference;
  fe_add(&difference, a, b);
  *r = *b;
  fe_add_masked(r, mask, &difference);
}

ALWAYS_INLINE void fe_mul(Fe *r, const Fe *a, const Fe *b) {
  COUNT(products, 1);
  gf254_mul(r, a, b);
}

// A pair fills both halves of VPCLMULQDQ.
ALWAYS_INLINE void fe_mul_pair(Fe *r, const Fe *a, const Fe *b, Fe *s, const Fe *c, const Fe *d) {
  COUNT(products, 2);
#ifdef HAS_GF254_MUL_PAIR
  gf254_mul_pair(r, a, b, s, c, d);
#else
  Fe first;
  gf254_mul(&first, a, b);
  gf254_mul(s, c, d);
  *r = first;
#endif
}

#ifdef HAS_GF254_MUL_BOTH
#define FE_PREPARES_FACTORS 1
#else
#define FE_PREPARES_FACTORS 0
#endif

ALWAYS_INLINE void fe_mul_both(Fe *r, Fe *s, const Fe *a, const Fe *b, const Fe *c) {
#if FE_PREPARES_FACTORS
  COUNT(products, 2);
  gf254_mul_both(r, s, a, b, c);
#else
  fe_mul_pair(r, a, b, s, a, c);
#endif
}

ALWAYS_INLINE void fe_mul_sqrt_b(Fe *r, const Fe *a) {
  COUNT(constant_products, 1);
  gf254_mul_sqrt_b(r, a);
}

ALWAYS_INLINE void fe_sqr_conjugate(Fe *r, const Fe *a) {
  COUNT(squarings, 1);
  gf254_sqr_conjugate(r, a);
}

ALWAYS_INLINE void fe_sqr(Fe *r, const Fe *a) {
  Fe conjugate;
  fe_conjugate(&conjugate, a);
  fe_sqr_conjugate(r, &conjugate);
}

// The conjugate over the norm c0·c1 + (c0 + c1)².
static inline void fe_invert(Fe *r, const Fe *a) {
  COUNT(inversions, 1);
  const Half c1 = fe_c1(a);
  const Half sum = half_xor(fe_c0(a), c1);
  const Half inverse_norm = half_invert(half_xor(half_mul(fe_c0(a), c1), half_sqr(sum)));
  fe_join(r, half_mul(sum, inverse_norm), half_mul(c1, inverse_norm));
}

static inline LaneWord fe_trace(const Fe *a) { return half_trace(fe_c1(a)); }

// r1² + r1 = a1 and r0² + r0 = a0 + r1². Of the two r1, one gives the second equation a root.
static inline void fe_solve_quadratic_vartime(Fe *r, const Fe *a) {
  COUNT(quadratics, 1);
  Half r1 = half_map(HALF_TRACE, fe_c1(a));
  r1 = half_xor(r1, half_make(half_trace(half_xor(r1, fe_c0(a))), lanes_repeat(0)));
  fe_join(r, half_map(HALF_TRACE, half_xor(fe_c0(a), half_sqr(r1))), r1);
}

#endif
