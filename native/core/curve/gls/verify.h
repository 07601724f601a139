// u1·G + u2·q for public inputs: window.h's steps, whose last doublings also serve comb.h's rounds.
// Entries are read where they lie, with no scan.
#ifndef BC_GLS_VERIFY_H
#define BC_GLS_VERIFY_H

#include "curve/gls/comb.h"
#include "curve/gls/window.h"

static inline void gls_add_round_vartime(GlsPoint *sum, const LaneBytes *columns, size_t round) {
  KEEP_ROLLED for (size_t column = round; column < GLS_COMB_COLUMNS; column += GLS_COMB_ROUNDS) {
    const GlsDigit digit = gls_digit(columns[column]);
    GlsAffine term;
    gls_load_base(&term, column, digit.entry);
    gls_turn_affine(&term, &term, digit.rotate, digit.negate);
    gls_add_affine(sum, sum, &term);
  }
}

// As gls_step, with the comb's rounds from `lowest` up after the doublings.
static inline void gls_step_with_rounds_vartime(GlsPoint *sum, const GlsEntry *term,
                                                const LaneBytes *columns, size_t lowest) {
  KEEP_ROLLED for (size_t round = lowest + GLS_DIGIT_BITS; round-- > lowest;) {
    gls_double(sum, sum, 1);
    if (round < GLS_COMB_ROUNDS) {
      gls_add_round_vartime(sum, columns, round);
    }
  }
  // Both points are in H + N, so they may be equal, and then the addition gives zeros.
  gls_add_entry(sum, term);
  if (fe_is_zero(&sum->z) && fe_is_zero(&sum->x)) {
    gls_from_entry(sum, term);
    gls_double(sum, sum, 1);
  }
}

// Each product comes with N added, so their sum has none.
NEVER_INLINE void gls_mul_double_vartime(GlsPoint *sum, const Scalar *u1, const Scalar *u2,
                                         const Affine *q) {
  LaneBytes columns[GLS_COMB_COLUMNS];
  LaneBytes digits[GLS_DIGITS];
  GlsEntry table[GLS_TABLE_SIZE];
  gls_recode_columns(columns, u1);
  gls_recode(digits, u2);
  gls_build_table(table, q);
  KEEP_ROLLED for (size_t position = GLS_DIGITS; position-- > 0;) {
    const GlsDigit digit = gls_digit(digits[position]);
    GlsEntry term;
    gls_turn_entry(&term, &table[digit.entry], digit);
    if (position == GLS_DIGITS - 1) {
      gls_from_entry(sum, &term);
    } else if (GLS_DIGIT_BITS * position >= GLS_COMB_ROUNDS) {
      gls_step(sum, &term);
    } else {
      gls_step_with_rounds_vartime(sum, &term, columns, GLS_DIGIT_BITS * position);
    }
  }
}

#endif
