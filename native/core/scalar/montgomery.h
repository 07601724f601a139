// Products modulo n, by Montgomery's method with R = 2^(64·SCALAR_WORDS).
#ifndef BC_MONTGOMERY_H
#define BC_MONTGOMERY_H

#include "montgomery_constants.h"

// r = r mod n, for r below 5n or the encoding of a field element.
NEVER_INLINE void scalar_reduce_small(Scalar *r) {
  KEEP_ROLLED
  for (int i = 0; i < SMALL_QUOTIENT; i++) {
    scalar_reduce_once(r, r, ORDER);
  }
}

// r = a·b/R mod n, for any a and for b below n. Outputs may alias inputs.
// A signature needs three of these, so the loops stay rolled.
NEVER_INLINE void scalar_mul_montgomery(Scalar *r, const Scalar *a, const Scalar *b) {
  // Round i adds a[i]·b to the window at sum + i, and the multiple of n that clears its low limb.
  // The next window is then below 2n.
  Limb sum[2 * SCALAR_LIMBS] = {0};
  KEEP_ROLLED
  for (size_t i = 0; i < SCALAR_LIMBS; i++) {
    const Limb quotient = (0 - (sum[i] + a->limb[i] * b->limb[0])) * (Limb)ORDER_INVERSE;
    LimbPair product = 0;
    LimbPair total = 0;
    KEEP_ROLLED
    for (size_t j = 0; j < SCALAR_LIMBS; j++) {
      product = (LimbPair)a->limb[i] * b->limb[j] + sum[i + j] + (Limb)(product >> LIMB_BITS);
      total = (LimbPair)quotient * ORDER[j] + (Limb)product + (Limb)(total >> LIMB_BITS);
      sum[i + j] = (Limb)total;
    }
    sum[i + SCALAR_LIMBS] = (Limb)(product >> LIMB_BITS) + (Limb)(total >> LIMB_BITS);
  }
  __builtin_memcpy(r->limb, sum + SCALAR_LIMBS, sizeof r->limb);
  scalar_reduce_once(r, r, ORDER);
}

// r = a/R mod n, for any a.
static inline void scalar_reduce_montgomery(Scalar *r, const Scalar *a) {
  const Scalar one = {{1}};
  scalar_mul_montgomery(r, a, &one);
}

// r = a·b mod n, for a and b below n.
static inline void scalar_mul(Scalar *r, const Scalar *a, const Scalar *b) {
  scalar_mul_montgomery(r, a, b);
  scalar_mul_montgomery(r, r, &MONTGOMERY_R_SQUARED);
}

#endif
