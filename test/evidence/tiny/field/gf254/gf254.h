// Stands in for the core's field/gf254/gf254.h: GF(2^m)[u]/(u² + u + 1) for m < 8, with a byte of
// each lane to each half.
#ifndef BC_GF254_H
#define BC_GF254_H

#include "arch/lanes.h"
#include "reference.h"

// The formulas follow this, so the tests set it both ways.
#ifndef FE_PREPARES_FACTORS
#define FE_PREPARES_FACTORS 0
#endif

// Aligned like the real one, since read_ahead.h takes entries of whole registers.
typedef struct __attribute__((aligned(32))) {
  LaneWord c0, c1;
} Fe;

static inline void fe_load_lanes(Fe *r, const LaneWord *words) {
  *r = (Fe){words[0] & 0xff, words[0] >> 8};
}

static inline void fe_load(Fe *r, const uint64_t *words) {
  fe_load_lanes(r, (LaneWord[]){lanes_repeat(words[0])});
}

static inline void fe_store(LaneWord *words, const Fe *a) { words[0] = a->c0 | a->c1 << 8; }

static inline void fe_add_masked(Fe *r, LaneMask mask, const Fe *a) {
  *r = (Fe){r->c0 ^ (a->c0 & mask), r->c1 ^ (a->c1 & mask)};
}

static inline void fe_add(Fe *r, const Fe *a, const Fe *b) {
  *r = (Fe){a->c0 ^ b->c0, a->c1 ^ b->c1};
}

static inline void fe_select(Fe *r, LaneMask mask, const Fe *a, const Fe *b) {
  *r = (Fe){(a->c0 & mask) | (b->c0 & ~mask), (a->c1 & mask) | (b->c1 & ~mask)};
}

static inline void fe_mul_u(Fe *r, const Fe *a) { *r = (Fe){a->c1, a->c0 ^ a->c1}; }
static inline void fe_conjugate(Fe *r, const Fe *a) { *r = (Fe){a->c0 ^ a->c1, a->c1}; }

static inline LaneWord subfield_mul(LaneWord a, LaneWord b) {
  for (size_t lane = 0; lane < FE_LANES; lane++) {
    lanes_set(&a, lane, SUBFIELD_PRODUCTS[lanes_get(a, lane)][lanes_get(b, lane)]);
  }
  return a;
}

static inline void fe_mul(Fe *r, const Fe *a, const Fe *b) {
  const LaneWord low = subfield_mul(a->c0, b->c0);
  *r = (Fe){low ^ subfield_mul(a->c1, b->c1), low ^ subfield_mul(a->c0 ^ a->c1, b->c0 ^ b->c1)};
}

static inline void fe_sqr(Fe *r, const Fe *a) { fe_mul(r, a, a); }

static inline void fe_sqr_conjugate(Fe *r, const Fe *a) {
  fe_sqr(r, a);
  fe_conjugate(r, r);
}

static inline void fe_mul_sqrt_b(Fe *r, const Fe *a) {
  fe_mul(r, a, &(Fe){.c0 = lanes_repeat(SUBFIELD_SQRT_B)});
}

static inline void fe_mul_pair(Fe *r, const Fe *a, const Fe *b, Fe *s, const Fe *c, const Fe *d) {
  Fe first;
  fe_mul(&first, a, b);
  fe_mul(s, c, d);
  *r = first;
}

static inline void fe_mul_both(Fe *r, Fe *s, const Fe *a, const Fe *b, const Fe *c) {
  fe_mul_pair(r, a, b, s, a, c);
}

// a^(2^FIELD_BITS - 2)
static inline void fe_invert(Fe *r, const Fe *a) {
  Fe power = *a;
  *r = (Fe){.c0 = lanes_repeat(1)};
  for (int i = 1; i < FIELD_BITS; i++) {
    fe_sqr(&power, &power);
    fe_mul(r, r, &power);
  }
}

static inline LaneWord fe_trace(const Fe *a) {
  Fe sum = *a;
  for (int i = 1; i < FIELD_BITS; i++) {
    fe_sqr(&sum, &sum);
    fe_add(&sum, &sum, a);
  }
  return sum.c0;
}

static inline void fe_solve_quadratic_vartime(Fe *r, const Fe *a) {
  LaneWord root = {0};
  for (size_t lane = 0; lane < FE_LANES; lane++) {
    lanes_set(&root, lane, FIELD_QUADRATIC_ROOTS[lanes_get(a->c1, lane)][lanes_get(a->c0, lane)]);
  }
  fe_load_lanes(r, &root);
}

#endif
