// window.h's table in affine coordinates, for fields whose inversion costs only a dozen products.
// It takes 62M and three inversions, saves a product in each addition and halves each look-up.
//
// The table of 2m × 2m entries is centred on 2mP. One quarter is the table of m × m, and for each
// of its entries w the others have 2mP + w, 2mP + ψ(w) and 2mP - ψ(w). The centre is in H and w is
// in H + N, so their x differ, and no denominator is zero.
#ifndef BC_GLS_TABLE_AFFINE_H
#define BC_GLS_TABLE_AFFINE_H

#include "curve/gls/point.h"
#include "field/read_ahead.h"
#include "scalar/gls_split.h"

typedef GlsAffine GlsEntry;

ALWAYS_INLINE void gls_from_entry(GlsPoint *r, const GlsEntry *entry) { gls_extend(r, entry); }
ALWAYS_INLINE void gls_add_entry(GlsPoint *r, const GlsEntry *entry) {
  gls_add_affine(r, r, entry);
}

ALWAYS_INLINE void gls_turn_entry(GlsEntry *r, const GlsEntry *entry, GlsDigit digit) {
  gls_turn_affine(r, entry, digit.rotate, digit.negate);
}

// r = p1 + p2, from m = (s1 + s2)/(x1 + x2), or s1/x1 for a doubling. 1M + 1S:
//   x3 = (m + x1 + x2)² + m + u + 1, s3 = (m + x2 + x3)(x1 + x3) + x3 + s1.
NEVER_INLINE void gls_add_by_slope(GlsAffine *r, const GlsAffine *p1, const Fe *x2, const Fe *m) {
  Fe x3;
  Fe left;
  Fe right;
  fe_add(&left, m, x2);
  fe_add(&x3, &left, &p1->x);
  fe_sqr(&x3, &x3);
  fe_add(&x3, &x3, m);
  fe_load(&right, CURVE_A);
  fe_conjugate(&right, &right);
  fe_add(&x3, &x3, &right);
  fe_add(&left, &left, &x3);
  fe_add(&right, &p1->x, &x3);
  fe_mul(&left, &left, &right);
  fe_add(&left, &left, &x3);
  fe_add(&r->s, &left, &p1->s);
  r->x = x3;
}

// The first entry, P + N = (c/x, (s/x + 1)c/x), and the first centre, 2P.
static inline void gls_start_table(GlsAffine *first, GlsAffine *centre, const Affine *point) {
  GlsPoint p;
  Fe inverse;
  Fe m;
  gls_from_affine(&p, point);
  fe_invert(&inverse, &p.x);
  fe_mul(&m, &inverse, &p.s);
  gls_add_by_slope(centre, &(GlsAffine){p.x, p.s}, &p.x, &m);
  fe_mul_sqrt_b(&first->x, &inverse);
  fe_mul(&first->s, &first->x, &m);
  fe_add(&first->s, &first->s, &first->x);
}

// From size × size entries to four times as many. Doubles the centre if more are to come.
ALWAYS_INLINE void gls_grow_table(GlsAffine (*table)[GLS_MAGNITUDES], GlsAffine *centre,
                                  size_t size) {
  // Each w and then its ψ(w); a last denominator serves the doubling.
  GlsAffine terms[GLS_TABLE_SIZE / 2];
  Fe denominators[GLS_TABLE_SIZE / 2 + 1];
  Fe inverses[GLS_TABLE_SIZE / 2 + 1];
  const size_t count = 2 * size * size;
  const bool is_last = 2 * size == GLS_MAGNITUDES;
  KEEP_ROLLED for (size_t i = 0; i < count; i++) {
    const GlsAffine *w = &table[i >> size][i / 2 & (size - 1)];
    gls_turn_affine(&terms[i], w, lanes_repeat(0 - (Mask)(i % 2)), lanes_repeat(0));
    fe_add(&denominators[i], &centre->x, &terms[i].x);
  }
  denominators[count] = centre->x;
  fe_invert_all(inverses, denominators, count + !is_last);

  Fe m;
  KEEP_ROLLED for (size_t i = 0; i < count; i++) {
    const size_t p = i >> size;
    const size_t q = i / 2 & (size - 1);
    const Fe *x = &terms[i].x;
    fe_add(&m, &centre->s, &terms[i].s);
    if (i % 2 == 0) {
      fe_mul(&m, &inverses[i], &m);
      gls_add_by_slope(&table[size + p][size + q], centre, x, &m);
    } else {
      Fe minus;
      fe_add(&minus, &m, x);
      fe_mul_both(&m, &minus, &inverses[i], &m, &minus);
      gls_add_by_slope(&table[size - 1 - q][size + p], centre, x, &m);
      gls_add_by_slope(&table[size + q][size - 1 - p], centre, x, &minus);
    }
  }
  if (!is_last) {
    fe_mul(&m, &inverses[count], &centre->s);
    gls_add_by_slope(centre, centre, &centre->x, &m);
  }
}

_Static_assert(GLS_MAGNITUDES == 4, "for sizes 1 and 2, i >> size is i/(2·size)");

NEVER_INLINE void gls_build_table(GlsAffine table[GLS_TABLE_SIZE], const Affine *point) {
  GlsAffine centre;
  gls_start_table(&table[0], &centre, point);
  KEEP_ROLLED for (size_t size = 1; size < GLS_MAGNITUDES; size *= 2) {
    gls_grow_table((GlsAffine(*)[GLS_MAGNITUDES])table, &centre, size);
  }
}

// The term for the digit at `position`, in `r`. Reads every entry, whatever the digit. Call it for
// each position from the top down.
NEVER_INLINE const GlsAffine *gls_look_up(GlsAffine r[READ_AHEAD], GlsAffine *table,
                                          const LaneBytes *digits, size_t position) {
  const GlsDigit digit = gls_digit(digits[position]);
#if READ_AHEAD > 1
  r = read_ahead(r, table, sizeof *table, digits, position, GLS_DIGITS - 1);
#else
  *r = (GlsAffine){0};
  KEEP_ROLLED for (uint32_t i = 0; i < GLS_TABLE_SIZE; i++) {
    const LaneMask wanted = lanes_if_equal(digit.entry, i);
    fe_add_masked(&r->x, wanted, &table[i].x);
    fe_add_masked(&r->s, wanted, &table[i].s);
  }
#endif
  gls_turn_entry(r, r, digit);
  return r;
}

#endif
