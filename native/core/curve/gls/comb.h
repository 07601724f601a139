// Multiples of a GLS curve's generator, by a signed comb (Lim and Lee, Crypto 1994) on both halves
// of the scalar at once. Each column of gls_split.h takes one addition.
//
// Table t serves GLS_COMB_ROUNDS columns in a row, one in each round. Table 0 is in H + N, because
// it meets a sum just doubled, which is in H. That leaves the sum in H + N, so the others are in H.
#ifndef BC_GLS_COMB_H
#define BC_GLS_COMB_H

#include "curve/gls/point.h"
#include "field/read_ahead.h"
#include "gls_base_tables.h"
#include "scalar/gls_split.h"

ALWAYS_INLINE void gls_load_base(GlsAffine *r, size_t column, size_t entry) {
  const uint64_t(*words)[FIELD_WORDS] = GLS_BASE_TABLES[column / GLS_COMB_ROUNDS][entry];
  fe_load(&r->x, words[0]);
  fe_load(&r->s, words[1]);
}

ALWAYS_INLINE void gls_add_masked(GlsAffine *r, LaneMask mask, const GlsAffine *p) {
  fe_add_masked(&r->x, mask, &p->x);
  fe_add_masked(&r->s, mask, &p->s);
}

// Where one table serves every column, a few passes over it find all their entries.
#define GLS_COMB_READS_AHEAD (READ_AHEAD > 1 && GLS_COMB_ROUNDS == GLS_COMB_COLUMNS)

#if GLS_COMB_READS_AHEAD
// Adds each column's entry to its term. A pass takes sixteen entries, and masks keep the right one.
NEVER_INLINE void gls_gather_base(GlsAffine *terms, const LaneBytes *columns) {
  enum { PART = 16, PARTS = sizeof *GLS_BASE_TABLES / sizeof **GLS_BASE_TABLES / PART };
  GlsAffine table[PART];
  GlsAffine found[READ_AHEAD];
  KEEP_ROLLED for (size_t part = 0; part < PARTS; part++) {
    KEEP_ROLLED for (size_t i = 0; i < PART; i++) { gls_load_base(&table[i], 0, PART * part + i); }
    KEEP_ROLLED for (size_t column = GLS_COMB_COLUMNS; column-- > 0;) {
      const LaneMask is_here = lanes_if_equal(gls_digit(columns[column]).entry >> 4, part);
      gls_add_masked(
          &terms[column], is_here,
          read_ahead(found, table, sizeof *table, columns, column, GLS_COMB_COLUMNS - 1));
    }
  }
}
#else
// Reads every entry of the column's table. They form a square, whose rows share their masks.
NEVER_INLINE void gls_look_up_base(GlsAffine *r, const LaneBytes *columns, size_t column) {
  enum { SIDE_BITS = GLS_COMB_TEETH - 1, SIDE = 1 << SIDE_BITS };
  const GlsDigit digit = gls_digit(columns[column]);
  LaneMask in_row[SIDE];
  UNROLL for (size_t q = 0; q < SIDE; q++) {
    in_row[q] = lanes_if_equal(digit.entry & (SIDE - 1), q);
  }
  GlsAffine found = {0};
  KEEP_ROLLED for (size_t p = 0; p < SIDE; p++) {
    GlsAffine row = {0};
    UNROLL for (size_t q = 0; q < SIDE; q++) {
      GlsAffine entry;
      gls_load_base(&entry, column, SIDE * p + q);
      gls_add_masked(&row, in_row[q], &entry);
    }
    gls_add_masked(&found, lanes_if_equal(digit.entry >> SIDE_BITS, p), &row);
  }
  gls_turn_affine(r, &found, digit.rotate, digit.negate);
}
#endif

// k·G + N, for k in [0, n-1].
NEVER_INLINE void gls_mul_base(GlsPoint *sum, const Scalar k[FE_LANES]) {
  LaneBytes columns[READ_AHEAD_LENGTH(GLS_COMB_COLUMNS)] = {0};
  gls_recode_columns(columns, k);
#if GLS_COMB_READS_AHEAD
  GlsAffine terms[GLS_COMB_COLUMNS] = {0};
  gls_gather_base(terms, columns);
#endif
  KEEP_ROLLED for (size_t round = GLS_COMB_ROUNDS; round-- > 0;) {
    KEEP_ROLLED for (size_t column = round; column < GLS_COMB_COLUMNS; column += GLS_COMB_ROUNDS) {
      GlsAffine term;
#if GLS_COMB_READS_AHEAD
      const GlsDigit digit = gls_digit(columns[column]);
      gls_turn_affine(&term, &terms[column], digit.rotate, digit.negate);
#else
      gls_look_up_base(&term, columns, column);
#endif
      if (column == GLS_COMB_ROUNDS - 1) {
        gls_extend(sum, &term);
      } else {
        gls_add_affine(sum, sum, &term);
      }
    }
    if (round > 0) {
      gls_double(sum, sum, 1);
    }
  }
}

#endif
