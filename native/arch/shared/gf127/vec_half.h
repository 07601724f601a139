// A Half in each chunk of a backend's vec.h. With several lanes each has a chunk; with one, a lone
// value fills every chunk.
#ifndef BC_GF127_VEC_HALF_H
#define BC_GF127_VEC_HALF_H

#include "arch/lanes.h"
#include "vec.h"

typedef Vec Half;

#if FE_LANES > 1
ALWAYS_INLINE Half half_make(LaneWord low, LaneWord high) { return vec_zip_low(low, high); }
ALWAYS_INLINE LaneWord half_low(Half a) { return vec_zip_low(a, a); }
#else
ALWAYS_INLINE Half half_make(LaneWord low, LaneWord high) { return vec_repeat((Chunk){low, high}); }
ALWAYS_INLINE LaneWord half_low(Half a) { return a[0]; }
#endif

ALWAYS_INLINE Half half_xor(Half a, Half b) { return a ^ b; }
ALWAYS_INLINE Half half_and(Half a, Half b) { return a & b; }
ALWAYS_INLINE Half half_up(Half a) { return vec_up(a); }
ALWAYS_INLINE Half half_down(Half a) { return vec_down(a); }
ALWAYS_INLINE Half half_shift_left(Half a, int bits) { return a << bits; }
ALWAYS_INLINE Half half_shift_right(Half a, int bits) { return a >> bits; }
ALWAYS_INLINE Half half_clmul_low(Half a, Half b) { return clmul_low(a, b); }
ALWAYS_INLINE Half half_clmul_high(Half a, Half b) { return clmul_high(a, b); }
ALWAYS_INLINE void half_spread(Half *low, Half *high, Half a) { vec_spread(low, high, a); }

#endif
