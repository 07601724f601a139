// Lanes: how many field elements an Fe carries side by side, and the words and masks that steer
// them. Code above the field is written once for any count.
//
// unit.c has one lane, where a LaneWord is a plain word. An architecture that gains by more says
// how many in its lanes_arch.h, and lanes.c then compiles the batches again with that many.
#ifndef BC_LANES_H
#define BC_LANES_H

#include "ct.h"
#include "params.h"

#if __has_include("lanes_arch.h")
#include "lanes_arch.h"
#define BATCH_LANES (FIELD_IS_GF254 ? GF254_LANES : GF2M_LANES)
#else
#define BATCH_LANES 1
#endif

#if defined(BC_IN_LANES) && BATCH_LANES > 1
#define FE_LANES BATCH_LANES

#include "vec.h"

// A word for each lane, on which C's operators act lane by lane. Where a lane is two words wide,
// both hold it.
typedef Vec LaneWord;
typedef int64_t LaneInt __attribute__((vector_size(sizeof(Vec))));
#define LANE_WIDTH (VEC_WORDS / FE_LANES)
_Static_assert(VEC_WORDS == FE_LANES * (FIELD_IS_GF254 ? 2 : 1), "the lanes fill a register");

ALWAYS_INLINE LaneWord lanes_repeat(uint64_t word) { return (LaneWord){0} ^ word; }
ALWAYS_INLINE uint64_t lanes_get(LaneWord a, size_t lane) { return a[LANE_WIDTH * lane]; }

ALWAYS_INLINE void lanes_set(LaneWord *r, size_t lane, uint64_t word) {
  UNROLL for (size_t i = 0; i < LANE_WIDTH; i++) { (*r)[LANE_WIDTH * lane + i] = word; }
}

// The barrier keeps a compiler from using the masks to skip loads.
ALWAYS_INLINE LaneWord lanes_if_odd(LaneWord a) { return vec_barrier(0 - (a & 1)); }
ALWAYS_INLINE LaneWord lanes_if_equal(LaneWord a, uint64_t b) {
  return vec_barrier((LaneWord)(a == b));
}

#else
#define FE_LANES 1

typedef uint64_t LaneWord;
typedef int64_t LaneInt;

ALWAYS_INLINE LaneWord lanes_repeat(uint64_t word) { return word; }
ALWAYS_INLINE uint64_t lanes_get(LaneWord a, size_t lane) { return (&a)[lane]; }
ALWAYS_INLINE void lanes_set(LaneWord *r, size_t lane, uint64_t word) { r[lane] = word; }
ALWAYS_INLINE LaneWord lanes_if_odd(LaneWord a) { return mask_if_odd(a); }
ALWAYS_INLINE LaneWord lanes_if_equal(LaneWord a, uint64_t b) { return mask_if_equal(a, b); }

#endif

// All ones or all zeros in each lane.
typedef LaneWord LaneMask;

// A byte for each lane, as recodings store their digits.
typedef uint8_t LaneBytes[FE_LANES];

ALWAYS_INLINE LaneWord lanes_from_bytes(const LaneBytes bytes) {
  uint64_t packed = 0;
  LaneWord shifts = {0};
  UNROLL for (size_t lane = 0; lane < FE_LANES; lane++) {
    packed |= (uint64_t)bytes[lane] << 8 * lane;
    lanes_set(&shifts, lane, 8 * lane);
  }
  return lanes_repeat(packed) >> shifts & 0xff;
}

ALWAYS_INLINE void lanes_to_bytes(LaneBytes bytes, LaneWord a) {
  UNROLL for (size_t lane = 0; lane < FE_LANES; lane++) {
    bytes[lane] = (uint8_t)lanes_get(a, lane);
  }
}

// mask ? a : b
ALWAYS_INLINE LaneWord lanes_select(LaneMask mask, LaneWord a, LaneWord b) {
  return b ^ (mask & (a ^ b));
}

ALWAYS_INLINE bool lanes_any_vartime(LaneMask mask) {
  uint64_t any = 0;
  UNROLL for (size_t lane = 0; lane < FE_LANES; lane++) { any |= lanes_get(mask, lane); }
  return any != 0;
}

#endif
