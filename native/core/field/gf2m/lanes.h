// GF(2^m) with several lanes: an Fe is a slice, with one element in each word of a register.
#ifndef BC_GF2M_LANES_H
#define BC_GF2M_LANES_H

#include "field/gf2m/slice_mul.h"

typedef Slice Fe;

static inline void fe_load(Fe *r, const uint64_t *words) {
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) { r->word[i] = lanes_repeat(words[i]); }
}

static inline void fe_load_lanes(Fe *r, const LaneWord *words) {
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) { r->word[i] = words[i]; }
}

static inline void fe_store(LaneWord *words, const Fe *a) {
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) { words[i] = a->word[i]; }
}

static inline void fe_add(Fe *r, const Fe *a, const Fe *b) {
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) { r->word[i] = a->word[i] ^ b->word[i]; }
}

static inline void fe_add_masked(Fe *r, LaneMask mask, const Fe *a) {
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) { r->word[i] ^= a->word[i] & mask; }
}

static inline void fe_select(Fe *r, LaneMask mask, const Fe *a, const Fe *b) {
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) {
    r->word[i] = lanes_select(mask, a->word[i], b->word[i]);
  }
}

static inline void fe_mul(Fe *r, const Fe *a, const Fe *b) { slice_mul(r, a, b); }

static inline void fe_sqr_times(Fe *r, const Fe *a, int times) { slice_sqr_times(r, a, times); }

static inline void fe_sqr(Fe *r, const Fe *a) { slice_sqr_times(r, a, 1); }

#include "field/gf2m/one_by_one.h"

#include "field/gf2m/in_pairs.h"

// a^(2^m - 2) by Itoh and Tsujii's method, whose squarings serve every lane at once where division
// steps would not. `power` is a^(2^k - 1), for k the leading bits of m - 1.
NEVER_INLINE void fe_invert(Fe *r, const Fe *a) {
  Fe power = *a;
  KEEP_ROLLED for (int bit = 30 - __builtin_clz(FIELD_BITS - 1); bit >= 0; bit--) {
    Fe shifted;
    fe_sqr_times(&shifted, &power, (FIELD_BITS - 1) >> (bit + 1));
    fe_mul(&power, &power, &shifted);
    if ((FIELD_BITS - 1) >> bit & 1) {
      fe_sqr(&power, &power);
      fe_mul(&power, &power, a);
    }
  }
  fe_sqr(r, &power);
}

#endif
