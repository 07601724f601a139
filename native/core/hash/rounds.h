// SHA-256's compression in plain C (FIPS 180-4, section 6.2.2).
#ifndef BC_ROUNDS_H
#define BC_ROUNDS_H

#include "hash/words.h"

ALWAYS_INLINE uint32_t big_sigma(uint32_t x, int first, int second, int third) {
  return rotate_right(x, first) ^ rotate_right(x, second) ^ rotate_right(x, third);
}

ALWAYS_INLINE uint32_t small_sigma(uint32_t x, int first, int second, int shift) {
  return rotate_right(x, first) ^ rotate_right(x, second) ^ x >> shift;
}

ALWAYS_INLINE void sha256_rounds(uint32_t *chain, const uint8_t *block, const uint32_t *constants) {
  // Each round makes the word that is sixteen ahead, while it waits for its own sums.
  uint32_t schedule[64];
  KEEP_ROLLED for (size_t t = 0; t < 16; t++) { schedule[t] = load_big_endian(block + 4 * t); }
  uint32_t a = chain[0], b = chain[1], c = chain[2], d = chain[3];
  uint32_t e = chain[4], f = chain[5], g = chain[6], h = chain[7];
  KEEP_ROLLED for (size_t t = 0; t < 64; t++) {
    uint32_t *w = schedule + t;
    if (t < 48) {
      w[16] = w[0] + small_sigma(w[1], 7, 18, 3) + w[9] + small_sigma(w[14], 17, 19, 10);
    }
    const uint32_t sum = h + constants[t] + w[0] + (g ^ (e & (f ^ g))) + big_sigma(e, 6, 11, 25);
    const uint32_t majority = (a & b) | (c & (a | b));
    h = g, g = f, f = e, e = d + sum;
    d = c, c = b, b = a, a = sum + majority + big_sigma(a, 2, 13, 22);
  }
  chain[0] += a, chain[1] += b, chain[2] += c, chain[3] += d;
  chain[4] += e, chain[5] += f, chain[6] += g, chain[7] += h;
}

#endif
