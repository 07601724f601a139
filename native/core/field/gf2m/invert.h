// Inversion by division steps (Bernstein and Yang, "Fast constant-time gcd computation and modular
// inversion", 2019). Itoh-Tsujii lost: its m squarings each wait for the one before.
//
// f starts as the field polynomial and g as a. A step adds f to g if g is odd, keeps as f whichever
// has the lower bound on its degree, and divides g by z. The bounds start at m and m - 1 and each
// step lowers their sum by one, so after 2m - 1 steps f is the gcd, 1, and it stays so.
#ifndef BC_GF2M_INVERT_H
#define BC_GF2M_INVERT_H

#include "field/gf2m/mul.h"

_Static_assert(2 * FIELD_BITS - 1 <= INVERSION_BATCHES * INVERSION_BATCH_STEPS, "enough steps");

// Words s and t. A batch of n steps replaces each of f and g by some (s·f + t·g)/z^n.
typedef union {
  Chunk chunk[2 / CHUNK_WORDS];
  uint64_t word[2];
} Row;

// Runs a batch on the low words, which decide it. `lead` is g's bound less f's; returns the next.
ALWAYS_INLINE uint64_t division_steps(uint64_t *rows, uint64_t lead, uint64_t f, uint64_t g) {
  Row f_row = {.word = {1, 0}};
  Row g_row = {.word = {0, 1}};
  KEEP_ROLLED for (int i = 0; i < INVERSION_BATCH_STEPS; i++) {
    const Mask odd = mask_if_odd(g);
    const Mask swap = odd & mask_if_odd(lead >> 63);
    lead = (lead ^ swap) + ~swap; // swap ? -lead - 1 : lead - 1
    g ^= f & odd;
    f ^= g & swap;
    g >>= 1;
    UNROLL for (int j = 0; j < 2 / CHUNK_WORDS; j++) {
      const Chunk kept = f_row.chunk[j] ^ ((f_row.chunk[j] ^ g_row.chunk[j]) & swap);
      g_row.chunk[j] ^= f_row.chunk[j] & odd;
      f_row.chunk[j] = kept + kept;
    }
  }
  __builtin_memcpy(rows, &f_row, sizeof f_row);
  __builtin_memcpy(rows + 2, &g_row, sizeof g_row);
  return lead;
}

// Adds f to g, and keeps as f the old g if `swap`.
ALWAYS_INLINE void add_and_keep(uint64_t *f, uint64_t *g, Mask swap) {
  *g ^= *f;
  *f ^= *g & swap;
}

// division_steps, with each run of steps that only divide taken at once.
ALWAYS_INLINE uint64_t division_steps_vartime(uint64_t *rows, uint64_t lead, uint64_t f,
                                              uint64_t g) {
  uint64_t f_row[2] = {1, 0};
  uint64_t g_row[2] = {0, 1};
  uint64_t end = UINT64_C(1) << INVERSION_BATCH_STEPS;
  for (;;) {
    const int zeros = __builtin_ctzll(g | end);
    g >>= zeros;
    end >>= zeros;
    lead -= zeros;
    f_row[0] <<= zeros;
    f_row[1] <<= zeros;
    if (end == 1) {
      break;
    }
    const Mask swap = mask_if_odd(lead >> 63); // a branch would often be mispredicted
    lead = (lead ^ swap) - swap;
    add_and_keep(&f, &g, swap);
    add_and_keep(&f_row[0], &g_row[0], swap);
    add_and_keep(&f_row[1], &g_row[1], swap);
  }
  __builtin_memcpy(rows, f_row, sizeof f_row);
  __builtin_memcpy(rows + 2, g_row, sizeof g_row);
  return lead;
}

// Applies a batch to f and g, which it divides by z^n, or to their multiples, which it reduces.
ALWAYS_INLINE void apply_rows(Fe *pair, const uint64_t *rows, bool divide) {
  const int length = FIELD_BITS + INVERSION_BATCH_STEPS;
  Vec f[FE_CHUNKS];
  Vec g[FE_CHUNKS];
#if VEC_CHUNKS == 2
  vecs_from_pair(f, &pair[0], &pair[0]);
  vecs_from_pair(g, &pair[1], &pair[1]);
#else
  vecs_from_fe(f, &pair[0]);
  vecs_from_fe(g, &pair[1]);
#endif
  KEEP_ROLLED for (int i = 0; i < 2; i += VEC_CHUNKS) {
    Vec sum[FE_CHUNKS + 1];
    Vec result[FE_CHUNKS];
    poly_mul_words(sum, &rows[2 * i], f, g);
    if (divide) {
      UNROLL for (int j = 0; j < FE_CHUNKS; j++) {
        result[j] = bits_shifted((Bits){sum, length + 1, CHUNK_WORDS}, -INVERSION_BATCH_STEPS, j);
      }
    } else {
      poly_reduce(result, (Bits){sum, length, CHUNK_WORDS});
    }
#if VEC_CHUNKS == 2
    pair_from_vecs(&pair[0], &pair[1], result);
#else
    fe_from_vecs(&pair[i], result);
#endif
  }
}

COMPACT void invert_by_steps(Fe *r, const Fe *a, bool is_public) {
  COUNT(inversions, 1);
  // f and g are these multiples of a, modulo the field polynomial, but for a power of z: the
  // multiples are never divided, so they start divided by all the steps to come.
  Fe values[2] = {[1] = *a};
  Fe multiples[2] = {0};
  fe_load(&values[0], FIELD_POLYNOMIAL);
  fe_load(&multiples[1], INVERSION_SCALE);
  uint64_t lead = (uint64_t)-1;
  KEEP_ROLLED for (int i = 0; i < INVERSION_BATCHES; i++) {
    uint64_t rows[4];
    const uint64_t f = values[0].word[0];
    const uint64_t g = values[1].word[0];
    lead = is_public ? division_steps_vartime(rows, lead, f, g) : division_steps(rows, lead, f, g);
    if (i + 1 < INVERSION_BATCHES) {
      apply_rows(values, rows, true);
    }
    apply_rows(multiples, rows, false);
  }
  *r = multiples[0];
}

COMPACT void fe_invert(Fe *r, const Fe *a) { invert_by_steps(r, a, false); }

#define HAS_FE_INVERT_VARTIME
COMPACT void fe_invert_vartime(Fe *r, const Fe *a) { invert_by_steps(r, a, true); }

#endif
