// The 32-bit words of SHA-256, which are big-endian as bytes.
#ifndef BC_WORDS_H
#define BC_WORDS_H

#include "ct.h"

ALWAYS_INLINE uint32_t rotate_right(uint32_t x, int by) { return x >> by | x << (32 - by); }

ALWAYS_INLINE uint32_t load_big_endian(const uint8_t *bytes) {
  uint32_t word;
  __builtin_memcpy(&word, bytes, sizeof word);
  return __builtin_bswap32(word);
}

ALWAYS_INLINE void store_big_endian(uint8_t *bytes, uint32_t word) {
  word = __builtin_bswap32(word);
  __builtin_memcpy(bytes, &word, sizeof word);
}

#endif
