// The trace, and roots of r² + r = a (Fong, Hankerson, López and Menezes, "Field inversion and
// point halving revisited", 2004).
#ifndef BC_GF2M_ROOTS_H
#define BC_GF2M_ROOTS_H

#include "field/count.h"

// The table of roots has m²/32 bytes, which a wasm module, being downloaded, may do without.
#if !defined(__wasm__) || FIELD_BUNDLES_ROOTS
#define HAS_QUADRATIC_ROOTS
#include "gf2m_tables.h"
#endif

static inline LaneWord fe_trace(const Fe *a) {
  LaneWord sum = {0};
  UNROLL for (size_t i = 0; i < sizeof FIELD_TRACE_BITS / sizeof *FIELD_TRACE_BITS; i++) {
    sum ^= a->word[FIELD_TRACE_BITS[i] / 64] >> FIELD_TRACE_BITS[i] % 64;
  }
  return sum & 1;
}

#ifdef HAS_QUADRATIC_ROOTS

// Bits 0, 2, 4... of a, closed up.
static inline LaneWord even_bits(LaneWord a) {
  a &= 0x5555555555555555;
  a = (a | a >> 1) & 0x3333333333333333;
  a = (a | a >> 2) & 0x0f0f0f0f0f0f0f0f;
  a = (a | a >> 4) & 0x00ff00ff00ff00ff;
  a = (a | a >> 8) & 0x0000ffff0000ffff;
  return (a | a >> 16) & 0x00000000ffffffff;
}

// E² + E has the root E, so even powers can be traded for powers half as high until only odd ones
// and 1 are left: a + r² + r has no others. r has at most (m + 1)/2 bits.
COMPACT void trade_even_powers(Fe *r, const Fe *a) {
  LaneWord traded[FIELD_WORDS] = {0};
  LaneWord even[FIELD_WORDS];
  fe_store(even, a);
  int words = FIELD_WORDS;
  UNROLL for (int round = 0; round < FIELD_WORDS; round++) {
    if (words > 1) {
      for (int i = 0; i < words; i += 2) {
        const LaneWord above = i + 1 < words ? even_bits(even[i + 1]) : lanes_repeat(0);
        even[i / 2] = even_bits(even[i]) | above << 32;
        traded[i / 2] ^= even[i / 2];
      }
      words = (words + 1) / 2;
    }
  }
  KEEP_ROLLED for (int length = 64; length > 1; length /= 2) {
    even[0] = even_bits(even[0]);
    traded[0] ^= even[0];
  }
  fe_load_lanes(r, traded);
}

enum { ROOT_WORDS = sizeof *QUADRATIC_ROOTS / sizeof(uint64_t) };

// Adds the table's row for each odd bit that is set in word `word`. One lane skips the others.
ALWAYS_INLINE void add_roots_vartime(LaneWord sum[ROOT_WORDS], int word, LaneWord bits) {
#if FE_LANES > 1
  const int end = word < FIELD_WORDS - 1 ? 32 * word + 32 : FIELD_BITS / 2;
  KEEP_ROLLED for (int row = 32 * word; row < end; row++) {
    const LaneMask set = lanes_if_odd(bits >> 1);
    UNROLL for (int j = 0; j < ROOT_WORDS; j++) { sum[j] ^= QUADRATIC_ROOTS[row][j] & set; }
    bits >>= 2;
  }
#else
  for (bits &= 0xaaaaaaaaaaaaaaaa; bits != 0; bits &= bits - 1) {
    const uint64_t *row = QUADRATIC_ROOTS[32 * word + __builtin_ctzll(bits) / 2];
    UNROLL for (int j = 0; j < ROOT_WORDS; j++) { sum[j] ^= row[j]; }
  }
#endif
}

// The table has the upper half of a root of z^i + Tr(z^i) for each odd i, which gives that of r.
// The rest of r is too short for its square to be reduced, so a second trade finds it.
COMPACT void fe_solve_quadratic_vartime(Fe *r, const Fe *a) {
  COUNT(quadratics, 1);
  Fe rest;
  LaneWord upper[FIELD_WORDS] = {0};
  trade_even_powers(&rest, a);
  KEEP_ROLLED for (int i = 0; i < FIELD_WORDS; i++) {
    add_roots_vartime(upper + FIELD_WORDS - ROOT_WORDS, i, a->word[i] ^ rest.word[i]);
  }
  Fe root;
  fe_load_lanes(&root, upper);
  UNCOUNTED(fe_sqr(&rest, &root));
  fe_add(&rest, &rest, &root);
  fe_add(&rest, &rest, a);
  trade_even_powers(&rest, &rest);
  fe_add(r, &root, &rest);
}

#else

// The half-trace Σ a^(4^i), for i up to (m - 1)/2.
COMPACT void fe_solve_quadratic_vartime(Fe *r, const Fe *a) {
  COUNT(quadratics, 1);
  Fe root = *a;
  KEEP_ROLLED for (int i = 0; i < FIELD_BITS / 2; i++) {
    UNCOUNTED(fe_sqr_times(&root, &root, 2));
    fe_add(&root, &root, a);
  }
  *r = root;
}

#endif
#endif
