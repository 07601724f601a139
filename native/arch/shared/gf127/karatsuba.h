// Products in GF(2^127) for architectures whose half.h multiplies 64 by 64 bits.
#ifndef BC_GF127_KARATSUBA_H
#define BC_GF127_KARATSUBA_H

#include "arch/lanes.h"
#include "shared/gf127/reduce.h"

// An unreduced product as Karatsuba's three terms. Such products add term by term.
typedef struct {
  Half low, sum, high;
} Wide;

ALWAYS_INLINE Wide half_mul_wide(Half a, Half b) {
  return (Wide){
      .low = half_clmul_low(a, b),
      .sum = half_clmul_low(half_xor(a, half_down(a)), half_xor(b, half_down(b))),
      .high = half_clmul_high(a, b),
  };
}

ALWAYS_INLINE Wide wide_xor(Wide a, Wide b) {
  return (Wide){half_xor(a.low, b.low), half_xor(a.sum, b.sum), half_xor(a.high, b.high)};
}

// low + (low + sum + high)·z^64 + high·(z^64 + z) = low + (low + sum)·z^64 + high·z.
ALWAYS_INLINE Half wide_reduce(Wide w) {
  const Half middle = half_xor(w.low, w.sum);
  const Half overflow = half_down(middle);
  const Half times_z = half_xor(w.high, overflow);
  const Half upper = half_xor(half_xor(middle, overflow), half_shift_right(times_z, 63));
  return half_xor(half_xor(w.low, half_shift_left(times_z, 1)), half_up(upper));
}

ALWAYS_INLINE Half half_mul(Half a, Half b) { return wide_reduce(half_mul_wide(a, b)); }

ALWAYS_INLINE Half half_mul_word(Half a, uint64_t word) {
  const Half factor = half_make(lanes_repeat(word), lanes_repeat(word));
  const Half high = half_clmul_high(a, factor);
  const Half overflow = half_down(high);
  const Half low = half_xor(half_clmul_low(a, factor), half_shift_left(overflow, 1));
  return half_xor(low, half_up(half_xor(high, overflow)));
}

#endif
