// Plants a store whose last lane depends on a digest, with no branch and a fixed address. Give it
// to the compiler with -include, and define LANE_BITS.
#include "ct.h"
#include "hash/words.h"

ALWAYS_INLINE void planted_store_big_endian(uint8_t *bytes, uint32_t word) {
  static uint8_t lanes[16];
  __asm__ volatile("kmovd %1, %%k1\n"
                   "vmovdqu%c3 %%xmm0, (%2)%{%%k1%}"
                   : "=m"(lanes)
                   : "r"((word & 1) << (128 / LANE_BITS - 1)), "r"(lanes), "i"(LANE_BITS)
                   : "k1");
  store_big_endian(bytes, word);
}

#define store_big_endian planted_store_big_endian
