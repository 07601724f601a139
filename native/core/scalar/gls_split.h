// Splits a scalar along the endomorphism ψ, where ψ² = -1, into regular two-dimensional digits.
//
// With k = k0 + k1·ψ and k0 + k1 odd, i = k0 - k1 and j = k0 + k1 are both odd and
// k·(1 + ψ) = i + j·ψ. An odd integer has a binary expansion in the signs ±1, and a digit takes a
// few signs of i and the same of j. So k = Σ 2^e·(i_e + j_e·ψ)/(1 + ψ), and no term is zero. The
// window's digits take three signs in a row. The comb's, its columns, take signs far apart.
#ifndef BC_GLS_SPLIT_H
#define BC_GLS_SPLIT_H

#include "gls_constants.h"
#include "scalar/scalar.h"

enum {
  GLS_DIGIT_BITS = 3,
  GLS_MAGNITUDES = 1 << (GLS_DIGIT_BITS - 1), // 1, 3, 5, 7
  GLS_TABLE_SIZE = GLS_MAGNITUDES * GLS_MAGNITUDES,
  GLS_SPLIT_LIMBS = GLS_SPLIT_WORDS * LIMBS_PER_WORD,
};

// i and j. Above the lowest bit, each bit is a sign, set for +1.
typedef struct {
  Limb i[GLS_SPLIT_LIMBS];
  Limb j[GLS_SPLIT_LIMBS];
} GlsSplit;

// (i_e + j_e·ψ)/(1 + ψ) as an entry of a table, times ψ if `rotate`, times -1 if `negate`. A table
// is a square: row p has the pth of the positive values of i_e, and place q in it that of j_e.
typedef struct {
  LaneWord entry;
  LaneMask rotate;
  LaneMask negate;
} GlsDigit;

// Where a digit's byte has its two flags, above the entry.
enum { GLS_ROTATE_BIT = 6, GLS_NEGATE_BIT = 7 };

// k·reciprocal/2^(64·SCALAR_WORDS), rounded down.
static inline void gls_quotient(Limb *r, const Scalar *k, const Limb *reciprocal) {
  Limb product[SCALAR_LIMBS + GLS_SPLIT_LIMBS];
  limbs_mul(product, SCALAR_LIMBS + GLS_SPLIT_LIMBS, k->limb, SCALAR_LIMBS, reciprocal,
            GLS_SPLIT_LIMBS);
  __builtin_memcpy(r, product + SCALAR_LIMBS, GLS_SPLIT_LIMBS * sizeof(Limb));
}

// r -= a·b
NEVER_INLINE void gls_subtract_product(Limb *r, const Limb *a, const Limb *b) {
  Limb product[GLS_SPLIT_LIMBS];
  limbs_mul(product, GLS_SPLIT_LIMBS, a, GLS_SPLIT_LIMBS, b, GLS_SPLIT_LIMBS);
  limbs_sub(r, r, product, GLS_SPLIT_LIMBS);
}

// n = s² + t² and ψ = s/t, so s - t·ψ and t + s·ψ are zero. Taking D ≈ ks/n times the first and
// C ≈ kt/n times the second from k leaves halves so short that the low limbs determine them. The
// generator derives from the rounding errors how many `signs` are enough.
static inline void gls_split(GlsSplit *r, const Scalar *k, size_t signs) {
  Limb c[GLS_SPLIT_LIMBS];
  Limb d[GLS_SPLIT_LIMBS];
  gls_quotient(c, k, GLS_T_OVER_N);
  gls_quotient(d, k, GLS_S_OVER_N);

  // s + t is odd, so k0 + k1 has the parity of k + C + D.
  const Limb make_odd[GLS_SPLIT_LIMBS] = {~(k->limb[0] ^ c[0] ^ d[0]) & 1};
  limbs_add(d, d, make_odd, GLS_SPLIT_LIMBS);

  Limb offset[GLS_SPLIT_LIMBS] = {0};
  offset[signs / LIMB_BITS] = (Limb)1 << signs % LIMB_BITS;
  limbs_add(r->i, k->limb, offset, GLS_SPLIT_LIMBS);
  gls_subtract_product(r->i, d, GLS_S_PLUS_T);
  gls_subtract_product(r->i, c, GLS_T_MINUS_S);

  limbs_add(r->j, k->limb, offset, GLS_SPLIT_LIMBS);
  gls_subtract_product(r->j, d, GLS_S_MINUS_T);
  gls_subtract_product(r->j, c, GLS_S_PLUS_T);
}

// ψ turns (i, j) into (-j, i), so the four quadrants share the entries of the first.
// The lowest bits of i and j are the digit's `signs`.
ALWAYS_INLINE uint8_t gls_digit_byte(uint64_t i, uint64_t j, int signs) {
  const uint64_t side = UINT64_C(1) << (signs - 1);
  const Mask i_negative = mask_if_odd(~i >> (signs - 1));
  const Mask j_negative = mask_if_odd(~j >> (signs - 1));
  const uint64_t p = (i ^ i_negative) & (side - 1);
  const uint64_t q = (j ^ j_negative) & (side - 1);
  const Mask rotate = i_negative ^ j_negative;
  const uint64_t entry = select_word(rotate, side * q + p, side * p + q);
  return (uint8_t)(entry | (rotate & 1) << GLS_ROTATE_BIT | (j_negative & 1) << GLS_NEGATE_BIT);
}

// The window's digits, least significant first.
NEVER_INLINE void gls_recode(LaneBytes digits[GLS_DIGITS], const Scalar k[FE_LANES]) {
  enum { DIGITS_AT_ONCE = 8 };
  KEEP_ROLLED for (size_t lane = 0; lane < FE_LANES; lane++) {
    GlsSplit split;
    gls_split(&split, &k[lane], (size_t)GLS_DIGIT_BITS * GLS_DIGITS);
    KEEP_ROLLED for (size_t first = 0; first < GLS_DIGITS; first += DIGITS_AT_ONCE) {
      const size_t bit = 1 + GLS_DIGIT_BITS * first;
      Limb i = limbs_bits(split.i, GLS_SPLIT_LIMBS, bit, GLS_DIGIT_BITS * DIGITS_AT_ONCE);
      Limb j = limbs_bits(split.j, GLS_SPLIT_LIMBS, bit, GLS_DIGIT_BITS * DIGITS_AT_ONCE);
      const size_t end = first + DIGITS_AT_ONCE < GLS_DIGITS ? first + DIGITS_AT_ONCE : GLS_DIGITS;
      KEEP_ROLLED for (size_t at = first; at < end; at++) {
        digits[at][lane] = gls_digit_byte(i, j, GLS_DIGIT_BITS);
        i >>= GLS_DIGIT_BITS;
        j >>= GLS_DIGIT_BITS;
      }
    }
  }
}

enum { GLS_COLUMNS_AT_ONCE = 16 };
_Static_assert(GLS_COMB_TEETH <= 4, "a word holds the teeth's next signs, and a byte a column");

// The signs of the columns from `first` on, each tooth's in a quarter of a word.
static inline uint64_t gls_teeth(const Limb *half, size_t first) {
  uint64_t teeth = 0;
  for (size_t tooth = 0; tooth < GLS_COMB_TEETH; tooth++) {
    const size_t bit = 1 + GLS_COMB_COLUMNS * tooth + first;
    const uint64_t signs = limbs_bits(half, GLS_SPLIT_LIMBS, bit, GLS_COLUMNS_AT_ONCE);
    teeth |= signs << GLS_COLUMNS_AT_ONCE * tooth;
  }
  return teeth;
}

// The lowest bit of each quarter, closed up.
ALWAYS_INLINE uint64_t gls_first_column(uint64_t teeth) {
  teeth &= 0x0001000100010001;
  teeth |= teeth >> 15;
  return teeth | teeth >> 30;
}

// The comb's columns: column c has the signs c + GLS_COMB_COLUMNS·tooth.
NEVER_INLINE void gls_recode_columns(LaneBytes columns[GLS_COMB_COLUMNS],
                                     const Scalar k[FE_LANES]) {
  KEEP_ROLLED for (size_t lane = 0; lane < FE_LANES; lane++) {
    GlsSplit split;
    uint64_t i = 0;
    uint64_t j = 0;
    gls_split(&split, &k[lane], (size_t)GLS_COMB_TEETH * GLS_COMB_COLUMNS);
    KEEP_ROLLED for (size_t at = 0; at < GLS_COMB_COLUMNS; at++, i >>= 1, j >>= 1) {
      if (at % GLS_COLUMNS_AT_ONCE == 0) {
        i = gls_teeth(split.i, at);
        j = gls_teeth(split.j, at);
      }
      columns[at][lane] = gls_digit_byte(gls_first_column(i), gls_first_column(j), GLS_COMB_TEETH);
    }
  }
}

ALWAYS_INLINE GlsDigit gls_digit(const LaneBytes bytes) {
  const LaneWord digit = lanes_from_bytes(bytes);
  return (GlsDigit){
      .entry = digit & ((1 << GLS_ROTATE_BIT) - 1),
      .rotate = lanes_if_odd(digit >> GLS_ROTATE_BIT),
      .negate = lanes_if_odd(digit >> GLS_NEGATE_BIT),
  };
}

#endif
