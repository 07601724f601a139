// GF(2^254) with one lane on VPCLMULQDQ: an element is a register, c0 in the low chunk and c1 in
// the high.
#ifndef BC_X86_GF254_AVX2_H
#define BC_X86_GF254_AVX2_H

#include "shared/gf127/vec_mul.h"

#define FE_IS_ONE_REGISTER
typedef struct {
  Half both;
} Fe;

// Two chunks, chosen as by VPERM2I128.
#define CHUNKS(a, b, choice) ((Half)_mm256_permute2x128_si256((__m256i)(a), (__m256i)(b), choice))

ALWAYS_INLINE Half low_chunks(Half a, Half b) { return CHUNKS(a, b, 0x20); }
ALWAYS_INLINE Half high_chunks(Half a, Half b) { return CHUNKS(a, b, 0x31); }

ALWAYS_INLINE Half load_words(const uint64_t *words) {
  return (Half)_mm256_loadu_si256((const __m256i *)words);
}

ALWAYS_INLINE void fe_load(Fe *r, const uint64_t *words) { r->both = load_words(words); }

ALWAYS_INLINE void fe_join(Fe *r, Half c0, Half c1) { r->both = low_chunks(c0, c1); }
ALWAYS_INLINE Half fe_c0(const Fe *a) { return low_chunks(a->both, a->both); }
ALWAYS_INLINE Half fe_c1(const Fe *a) { return high_chunks(a->both, a->both); }

ALWAYS_INLINE void fe_add(Fe *r, const Fe *a, const Fe *b) { r->both = half_xor(a->both, b->both); }

ALWAYS_INLINE void fe_add_masked(Fe *r, LaneMask mask, const Fe *a) { r->both ^= a->both & mask; }

// (c1 | c0 + c1) = (c1 | c0) + (0 | c1)
ALWAYS_INLINE void fe_mul_u(Fe *r, const Fe *a) {
  r->both = CHUNKS(a->both, a->both, 0x01) ^ (a->both & (Half){0, 0, UINT64_MAX, UINT64_MAX});
}

// (c0 + c1 | c1) = (c0 | c1) + (c1 | 0)
ALWAYS_INLINE void fe_conjugate(Fe *r, const Fe *a) {
  r->both = half_xor(a->both, CHUNKS(a->both, a->both, 0x81));
}

ALWAYS_INLINE void gf254_sqr_conjugate(Fe *r, const Fe *a) { r->both = half_sqr(a->both); }

ALWAYS_INLINE void gf254_mul_sqrt_b(Fe *r, const Fe *a) {
  r->both = half_mul_word(a->both, CURVE_SQRT_B);
}

// a0·b + a1·(u·b), 6 carry-less products. Karatsuba's three half products would leave a chunk idle.
ALWAYS_INLINE void gf254_mul(Fe *r, const Fe *a, const Fe *b) {
  Fe ub;
  fe_mul_u(&ub, b);
  const Half a0 = fe_c0(a);
  const Half a1 = fe_c1(a);
  r->both = wide_reduce(wide_xor(mul_with_sums(a0, b->both, word_sums(a0, b->both)),
                                 mul_with_sums(a1, ub.both, word_sums(a1, ub.both))));
}

// One product in each chunk.
#define HAS_GF254_MUL_PAIR
ALWAYS_INLINE void gf254_mul_pair(Fe *r, const Fe *a, const Fe *b, Fe *s, const Fe *c,
                                  const Fe *d) {
  const Half left[2] = {low_chunks(a->both, c->both), high_chunks(a->both, c->both)};
  const Half right[2] = {low_chunks(b->both, d->both), high_chunks(b->both, d->both)};
  Half c0;
  Half c1;
  halves_mul(&c0, &c1, left, right);
  r->both = low_chunks(c0, c1);
  s->both = high_chunks(c0, c1);
}

// Two rows at a time, their masks made by comparing each word of a with a moving bit.
#define HAS_HALF_MAP
NEVER_INLINE Half half_map(const uint64_t images[128][2], Half a) {
  const Half low = vec_zip_low(a, a);
  const Half high = vec_zip_high(a, a);
  Half bits = {1, 1, 2, 2};
  Half sum = {0};
  for (size_t i = 0; i < 64; i += 2) {
    const Half from_low = vec_barrier((Half)((low & bits) == bits)) & load_words(images[i]);
    const Half from_high = vec_barrier((Half)((high & bits) == bits)) & load_words(images[64 + i]);
    sum ^= from_low ^ from_high;
    bits <<= 2;
  }
  return half_xor(low_chunks(sum, sum), high_chunks(sum, sum));
}

#endif
