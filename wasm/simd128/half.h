// 128 bits in a v128. field/gf254/arch_contract.h describes the operations; products are in
// gf127_planes.h.
#ifndef BC_HALF_H
#define BC_HALF_H

#include "planes.h"

typedef V128 Half;

#define HALF_ZERO ((Half){0})

ALWAYS_INLINE Half half_make(uint64_t low, uint64_t high) { return wasm_u64x2_make(low, high); }
ALWAYS_INLINE uint64_t half_low(Half a) { return wasm_u64x2_extract_lane(a, 0); }
ALWAYS_INLINE Half half_xor(Half a, Half b) { return a ^ b; }
ALWAYS_INLINE Half half_and(Half a, Half b) { return a & b; }
ALWAYS_INLINE Half half_up(Half a) { return wasm_i64x2_shuffle(HALF_ZERO, a, 0, 2); }
ALWAYS_INLINE Half half_down(Half a) { return wasm_i64x2_shuffle(a, HALF_ZERO, 1, 3); }
ALWAYS_INLINE Half half_shift_left(Half a, int bits) { return wasm_i64x2_shl(a, bits); }
ALWAYS_INLINE Half half_shift_right(Half a, int bits) { return wasm_u64x2_shr(a, bits); }

// Byte v is v².
#define NIBBLE_SQUARES ((V128){0x1514111005040100, 0x5554515045444140})

ALWAYS_INLINE void half_spread(Half *low, Half *high, Half a) {
  *low = swizzle(NIBBLE_SQUARES, nibbles_of(a, 0));
  *high = swizzle(NIBBLE_SQUARES, nibbles_of(a, 1));
}

#endif
