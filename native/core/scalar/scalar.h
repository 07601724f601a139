// Integers modulo the group order n: encoding, range and addition. Outputs may alias inputs.
//
// These stay out of line, since compilers unroll them and every bundle carries them.
#ifndef BC_SCALAR_H
#define BC_SCALAR_H

#include "big_endian.h"
#include "constants.h"
#include "arch/lanes.h"
#include "scalar/limbs.h"

// Whole words with at least one bit to spare, so that a sum of two scalars never carries out.
#define SCALAR_WORDS (ORDER_BITS / 64 + 1)
#define SCALAR_LIMBS ((size_t)SCALAR_WORDS * LIMBS_PER_WORD)

typedef struct {
  Limb limb[SCALAR_LIMBS];
} Scalar;

// Reads SCALAR_BYTES big-endian bytes, whatever their value. Returns whether it is in [1, n-1].
NEVER_INLINE Mask scalar_from_bytes(Scalar *r, const uint8_t *bytes) {
  uint64_t words[SCALAR_WORDS];
  words_from_bytes(words, SCALAR_WORDS, bytes, SCALAR_BYTES);
  __builtin_memcpy(r->limb, words, sizeof words);
  Scalar difference;
  const Mask below_order = mask_if_odd(limbs_sub(difference.limb, r->limb, ORDER, SCALAR_LIMBS));
  return below_order & ~limbs_is_zero(r->limb, SCALAR_LIMBS);
}

NEVER_INLINE void scalar_to_bytes(uint8_t *bytes, const Scalar *a) {
  uint64_t words[SCALAR_WORDS];
  __builtin_memcpy(words, a->limb, sizeof words);
  words_to_bytes(bytes, SCALAR_BYTES, words);
}

// r = mask ? a : b.
NEVER_INLINE void scalar_select(Scalar *r, Mask mask, const Scalar *a, const Scalar *b) {
  limbs_select(r->limb, mask, a->limb, b->limb, SCALAR_LIMBS);
}

// r = a mod m, for a < 2m.
NEVER_INLINE void scalar_reduce_once(Scalar *r, const Scalar *a, const Limb *m) {
  Scalar difference;
  const Mask below = mask_if_odd(limbs_sub(difference.limb, a->limb, m, SCALAR_LIMBS));
  scalar_select(r, below, a, &difference);
}

// r = a + b mod m, for a sum below 2m and m <= n.
NEVER_INLINE void scalar_add_modulo(Scalar *r, const Scalar *a, const Scalar *b, const Limb *m) {
  limbs_add(r->limb, a->limb, b->limb, SCALAR_LIMBS);
  scalar_reduce_once(r, r, m);
}

// r = a + b mod n, for a and b below n.
static inline void scalar_add(Scalar *r, const Scalar *a, const Scalar *b) {
  scalar_add_modulo(r, a, b, ORDER);
}

// r = -a mod n, for a below n.
static inline void scalar_negate(Scalar *r, const Scalar *a) {
  limbs_sub(r->limb, ORDER, a->limb, SCALAR_LIMBS);
  scalar_reduce_once(r, r, ORDER);
}

// The bit at a public position, of each lane's scalar.
ALWAYS_INLINE LaneWord scalars_bit(const Scalar k[FE_LANES], size_t position) {
  LaneWord bits = {0};
  UNROLL for (size_t lane = 0; lane < FE_LANES; lane++) {
    lanes_set(&bits, lane, limbs_bits(k[lane].limb, SCALAR_LIMBS, position, 1));
  }
  return bits;
}

#endif
