// GF(2^m) on AVX-512: products by VPCLMULQDQ, and the squares of slices by GFNI.
#ifndef BC_GF2M_ARCH_H
#define BC_GF2M_ARCH_H

#include "vec.h"

#define HAS_VEC_SQUARE
ALWAYS_INLINE void vec_square(Vec *c, Vec a) { vec_spread(&c[0], &c[1], a); }

#include "shared/gf2m/clmul.h"

// GCC does not see this instruction in two shifts.
#define HAS_VEC_FUNNEL
ALWAYS_INLINE Vec vec_funnel(Vec low, Vec high, int bits) {
  return (Vec)INTRINSIC(shrdv_epi64)((Register)low, (Register)high, in_each_word(bits));
}

// Byte i of each word takes the eight bits from bit `first` + 4i up, wrapping round the word.
ALWAYS_INLINE Vec bytes_at_nibbles(Vec a, int first) {
  const uint64_t starts = UINT64_C(0x1c1814100c080400) + first * UINT64_C(0x0101010101010101);
  return (Vec)INTRINSIC(multishift_epi64_epi8)(in_each_word(starts), (Register)a);
}

// Each byte gets a nibble of `even` below one of `odd`, and then has its bits shuffled.
ALWAYS_INLINE void vec_interleave(Vec *c, Vec even, Vec odd) {
  UNROLL for (int half = 0; half < 2; half++) {
    const Vec low = bytes_at_nibbles(even, 32 * half);
    const Vec high = bytes_at_nibbles(odd, 32 * half + 60);
    const Vec both = high ^ ((low ^ high) & 0x0f0f0f0f0f0f0f0f);
    c[half] = map_bytes(both, SQUARE_LOW_NIBBLE | SQUARE_HIGH_NIBBLE >> 8);
  }
}

#endif
