// Plants five faults in the core of any curve, so that each check shows that it can fail. Give it
// to the compiler with -include. plant.ts says which requests reach them.
#include "ct.h"

static volatile uint64_t planted_zeros[256];

// Freestanding code has no strcmp. The compiler folds this away.
ALWAYS_INLINE bool names_equal(const char *a, const char *b, size_t length) {
  bool equal = true;
  UNROLL for (size_t i = 0; i < length; i++) { equal = equal && a[i] == b[i]; }
  return equal;
}

// 1. A branch deep in the inversion of a scalar.
ALWAYS_INLINE Mask planted_mask_if_odd(uint64_t value, const char *function) {
  if (names_equal(function, "divsteps_batch", sizeof "divsteps_batch") && value & 1) {
    planted_zeros[0] = 0;
  }
  return mask_if_odd(value);
}

#define mask_if_odd(value) planted_mask_if_odd(value, __func__)

// 2. A branch on each word of a digest.
#include "hash/words.h"

ALWAYS_INLINE void planted_store_big_endian(uint8_t *bytes, uint32_t word) {
  if (word & 1) {
    planted_zeros[0] = 0;
  }
  store_big_endian(bytes, word);
}

#define store_big_endian planted_store_big_endian

// The binding is given this file too, and has no curve.
#if __has_include("constants.h")
#include "secret_key.h"

// 3. A branch on the key of an exchange, but only without the cofactor, which is the default.
static inline Mask planted_read_exchange_key(Scalar *k, const uint8_t *bytes, bool cofactor) {
  const Mask in_range = read_exchange_key(k, bytes, cofactor);
  if (!cofactor && k->limb[0] & 1) {
    planted_zeros[0] = 0;
  }
  return in_range;
}

#define read_exchange_key planted_read_exchange_key

// 4. An address from the last byte of an uncompressed point, which the taint reaches only through
// the whole multiplication. 5. A division, which no taint checker sees.
static inline BcStatus planted_conclude(BcStatus status, uint8_t *out, size_t length, bool leaks) {
  if (leaks) {
    out[0] ^= (uint8_t)(planted_zeros[out[length - 1]] / (planted_zeros[0] + 1));
  }
  return status;
}

// An operation that has this flag hides the constant.
__attribute__((unused)) static const bool compressed = true;

#define conclude(ok, status, failure, out, length)                                                 \
  planted_conclude(conclude(ok, status, failure, out, length), out, length, !compressed)
#endif
