// Multiples of any point of a GLS curve.
//
// Each step takes three bits of both halves of the scalar with one addition, from a table of
// sixteen sums (the two-dimensional table of Aardal and Aranha, SAC 2022). Entry 4p + q is
// (p + q + 1)P + (q - p)ψ(P) + N.
#ifndef BC_GLS_WINDOW_H
#define BC_GLS_WINDOW_H

#include "curve/gls/point.h"
#include "field/read_ahead.h"

#if FE_PREPARES_FACTORS
#include "curve/gls/table_affine.h"
#else
#include "curve/gls/table_projective.h"
#endif

// sum = 8·sum + entry. Where a point is four registers, it stays in them throughout.
#ifdef FE_IS_ONE_REGISTER
NEVER_INLINE void gls_step(GlsPoint *sum, const GlsEntry *entry) {
  GlsPoint point;
  GlsTerms terms;
  gls_copy(&point, sum);
  UNROLL for (int i = 0; i < GLS_DIGIT_BITS; i++) { gls_double_once(&point); }
  gls_terms(&terms, &point, entry);
  gls_from_terms(sum, &terms);
}
#else
ALWAYS_INLINE void gls_step(GlsPoint *sum, const GlsEntry *entry) {
  gls_double(sum, sum, GLS_DIGIT_BITS);
  gls_add_entry(sum, entry);
}
#endif

// k·p + N
NEVER_INLINE void gls_mul(GlsPoint *sum, const Scalar k[FE_LANES], const Affine *p) {
  LaneBytes digits[READ_AHEAD_LENGTH(GLS_DIGITS)] = {0};
  GlsEntry table[GLS_TABLE_SIZE];
  GlsEntry found[READ_AHEAD];
  gls_recode(digits, k);
  gls_build_table(table, p);
  KEEP_ROLLED for (size_t position = GLS_DIGITS; position-- > 0;) {
    const GlsEntry *term = gls_look_up(found, table, digits, position);
    if (position == GLS_DIGITS - 1) {
      gls_from_entry(sum, term);
    } else {
      gls_step(sum, term);
    }
  }
}

#endif
