// An element of GF(2^254) as two separate halves, with the operations that need no product.
#ifndef BC_GF127_TWO_HALVES_H
#define BC_GF127_TWO_HALVES_H

#include "arch/lanes.h"
#include "shared/gf127/reduce.h"

typedef struct {
  Half c0, c1;
} Fe;

ALWAYS_INLINE void fe_join(Fe *r, Half c0, Half c1) { *r = (Fe){c0, c1}; }
ALWAYS_INLINE Half fe_c0(const Fe *a) { return a->c0; }
ALWAYS_INLINE Half fe_c1(const Fe *a) { return a->c1; }

ALWAYS_INLINE void fe_load(Fe *r, const uint64_t *words) {
  fe_join(r, half_make(lanes_repeat(words[0]), lanes_repeat(words[1])),
          half_make(lanes_repeat(words[2]), lanes_repeat(words[3])));
}

ALWAYS_INLINE void fe_add(Fe *r, const Fe *a, const Fe *b) {
  fe_join(r, half_xor(a->c0, b->c0), half_xor(a->c1, b->c1));
}

ALWAYS_INLINE void fe_add_masked(Fe *r, LaneMask mask, const Fe *a) {
#if FE_LANES > 1
  const Half wide = mask;
#else
  const Half wide = half_make(mask, mask);
#endif
  fe_join(r, half_xor(r->c0, half_and(a->c0, wide)), half_xor(r->c1, half_and(a->c1, wide)));
}

ALWAYS_INLINE void fe_mul_u(Fe *r, const Fe *a) { fe_join(r, a->c1, half_xor(a->c0, a->c1)); }

ALWAYS_INLINE void fe_conjugate(Fe *r, const Fe *a) { fe_join(r, half_xor(a->c0, a->c1), a->c1); }

#ifndef HAS_OWN_GF254_SQR
ALWAYS_INLINE void gf254_sqr_conjugate(Fe *r, const Fe *a) {
  fe_join(r, half_sqr(a->c0), half_sqr(a->c1));
}
#endif

#endif
