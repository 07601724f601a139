// SHA-256's compression in plain C (FIPS 180-4, section 6.2.2).
#ifndef BC_ROUNDS_H
#define BC_ROUNDS_H

#include "hash/words.h"

ALWAYS_INLINE uint32_t big_sigma(uint32_t x, int first, int second, int third) {
  return rotate_right(x, first) ^ rotate_right(x, second) ^ rotate_right(x, third);
}

typedef uint32_t FourWords __attribute__((vector_size(16), aligned(4), may_alias));

ALWAYS_INLINE FourWords four_at(const uint32_t *words) { return *(const FourWords *)words; }

ALWAYS_INLINE FourWords small_sigma(FourWords x, int first, int second, int shift) {
  return x >> first ^ x << (32 - first) ^ x >> second ^ x << (32 - second) ^ x >> shift;
}

// The four words after w's sixteen. The last two depend on the first two.
ALWAYS_INLINE FourWords next_words(const uint32_t *w) {
  FourWords next = four_at(w) + small_sigma(four_at(w + 1), 7, 18, 3) + four_at(w + 9);
  FourWords two_back = {w[14], w[15]};
  KEEP_ROLLED for (int half = 0; half < 2; half++) {
    next += small_sigma(two_back, 17, 19, 10);
    two_back = (FourWords){0, 0, next[0], next[1]};
  }
  return next;
}

ALWAYS_INLINE void sha256_rounds(uint32_t *chain, const uint8_t *block, const uint32_t *constants) {
  uint32_t schedule[64];
  KEEP_ROLLED for (size_t t = 0; t < 16; t++) { schedule[t] = load_big_endian(block + 4 * t); }
  uint32_t a = chain[0], b = chain[1], c = chain[2], d = chain[3];
  uint32_t e = chain[4], f = chain[5], g = chain[6], h = chain[7];
  KEEP_ROLLED for (size_t t = 0; t < 64; t += 4) {
    // The vector unit works on later words while the rounds wait for their own sums.
    if (t < 48) {
      *(FourWords *)(schedule + t + 16) = next_words(schedule + t);
    }
    UNROLL for (size_t i = t; i < t + 4; i++) {
      const uint32_t choice = g ^ (e & (f ^ g));
      const uint32_t sum = h + constants[i] + schedule[i] + choice + big_sigma(e, 6, 11, 25);
      const uint32_t majority = b ^ ((a ^ b) & (b ^ c));
      h = g, g = f, f = e, e = d + sum;
      d = c, c = b, b = a, a = sum + majority + big_sigma(a, 2, 13, 22);
    }
  }
  chain[0] += a, chain[1] += b, chain[2] += c, chain[3] += d;
  chain[4] += e, chain[5] += f, chain[6] += g, chain[7] += h;
}

#endif
