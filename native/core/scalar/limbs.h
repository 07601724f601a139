// Multi-precision integers: arrays of limbs, least significant first, wrapping at their length.
// Lengths are public. Outputs may alias inputs unless said otherwise.
#ifndef BC_LIMBS_H
#define BC_LIMBS_H

#include "ct.h"

// WebAssembly has no 64 x 64 -> 128 bit product. LIMBS(word) spells a 64-bit constant either way.
#if defined(__SIZEOF_INT128__) && !defined(__wasm__) && !defined(BC_32_BIT_LIMBS)
typedef uint64_t Limb;
__extension__ typedef unsigned __int128 LimbPair;
#define LIMB_BITS 64
#define LIMBS(word) (word)
#else
typedef uint32_t Limb;
typedef uint64_t LimbPair;
#define LIMB_BITS 32
#define LIMBS(word) (uint32_t)(word), (uint32_t)((uint64_t)(word) >> 32)
#endif
#define LIMBS_PER_WORD (64 / LIMB_BITS)

// r = a + b + carry, where b is first xored with `flip`. Returns the carry out.
ALWAYS_INLINE Limb limbs_add_flipped(Limb *r, const Limb *a, const Limb *b, Limb flip, Limb carry,
                                     size_t length) {
  for (size_t i = 0; i < length; i++) {
    // Carries by majority logic: compilers may turn a comparison of pairs into a branch.
    const Limb x = a[i];
    const Limb y = b[i] ^ flip;
    const Limb sum = x + y + carry;
    carry = ((x & y) | ((x | y) & ~sum)) >> (LIMB_BITS - 1);
    r[i] = sum;
  }
  return carry;
}

// r = a + b. Returns the carry.
static inline Limb limbs_add(Limb *r, const Limb *a, const Limb *b, size_t length) {
  return limbs_add_flipped(r, a, b, 0, 0, length);
}

// r = a - b. Returns the borrow.
static inline Limb limbs_sub(Limb *r, const Limb *a, const Limb *b, size_t length) {
  return 1 ^ limbs_add_flipped(r, a, b, ~(Limb)0, 1, length);
}

// r = subtract ? a - b : a + b.
static inline void limbs_add_or_sub(Limb *r, const Limb *a, const Limb *b, Mask subtract,
                                    size_t length) {
  limbs_add_flipped(r, a, b, (Limb)subtract, subtract & 1, length);
}

// r = mask ? a : b.
static inline void limbs_select(Limb *r, Mask mask, const Limb *a, const Limb *b, size_t length) {
  for (size_t i = 0; i < length; i++) {
    r[i] = (Limb)select_word(mask, a[i], b[i]);
  }
}

static inline Mask limbs_is_zero(const Limb *a, size_t length) {
  Limb any = 0;
  for (size_t i = 0; i < length; i++) {
    any |= a[i];
  }
  return mask_if_zero(any);
}

// The low `r_length` <= a_length + b_length limbs of a·b. r aliases neither.
static inline void limbs_mul(Limb *r, size_t r_length, const Limb *a, size_t a_length,
                             const Limb *b, size_t b_length) {
  __builtin_memset(r, 0, r_length * sizeof(Limb));
  for (size_t i = 0; i < a_length && i < r_length; i++) {
    Limb carry = 0;
    for (size_t j = 0; j < b_length && i + j < r_length; j++) {
      const LimbPair sum = (LimbPair)a[i] * b[j] + r[i + j] + carry;
      r[i + j] = (Limb)sum;
      carry = (Limb)(sum >> LIMB_BITS);
    }
    if (i + b_length < r_length) {
      r[i + b_length] = carry;
    }
  }
}

// The `count` < LIMB_BITS bits of a from the public `position` up. Bits past the end are zero.
static inline Limb limbs_bits(const Limb *a, size_t length, size_t position, unsigned count) {
  const size_t index = position / LIMB_BITS;
  const unsigned shift = position % LIMB_BITS;
  Limb bits = index < length ? a[index] >> shift : 0;
  if (shift + count > LIMB_BITS && index + 1 < length) {
    bits |= a[index + 1] << (LIMB_BITS - shift);
  }
  return bits & (((Limb)1 << count) - 1);
}

#endif
