// window.h's table, left projective. With a carry-less multiply, making it affine would cost more
// than the product that it saves in each addition.
#ifndef BC_GLS_TABLE_PROJECTIVE_H
#define BC_GLS_TABLE_PROJECTIVE_H

#include "curve/gls/point.h"
#include "field/read_ahead.h"
#include "scalar/gls_split.h"

typedef GlsPoint GlsEntry;

ALWAYS_INLINE void gls_from_entry(GlsPoint *r, const GlsEntry *entry) { gls_copy(r, entry); }
ALWAYS_INLINE void gls_add_entry(GlsPoint *r, const GlsEntry *entry) { gls_add(r, r, entry); }

ALWAYS_INLINE void gls_turn_entry(GlsEntry *r, const GlsEntry *entry, GlsDigit digit) {
  GlsPoint turned;
  gls_copy(&turned, entry);
  gls_psi_if(&turned, digit.rotate);
  gls_negate_if(&turned, digit.negate);
  gls_copy(r, &turned);
}

// Odd multiples of P are kept in H + N and even ones in H, and the two coefficients of an entry
// differ in parity, so every addition is allowed.
static inline void gls_build_table(GlsPoint table[GLS_TABLE_SIZE], const Affine *point) {
  GlsPoint multiple[2 * GLS_MAGNITUDES];
  gls_from_affine(&multiple[1], point);
  gls_add_order_two(&multiple[1]);
  gls_double(&multiple[2], &multiple[1], 1);
  gls_double(&multiple[4], &multiple[2], 1);
  gls_add_and_subtract(&multiple[5], &multiple[3], &multiple[4], &multiple[1]);
  gls_double(&multiple[6], &multiple[3], 1);
  gls_add(&multiple[7], &multiple[4], &multiple[3]);

  KEEP_ROLLED for (size_t p = 0; p < GLS_MAGNITUDES; p++) {
    gls_copy(&table[GLS_MAGNITUDES * p + p], &multiple[2 * p + 1]);
    KEEP_ROLLED for (size_t q = p + 1; q < GLS_MAGNITUDES; q++) {
      GlsPoint rotated;
      gls_copy(&rotated, &multiple[q - p]);
      gls_psi_if(&rotated, ~lanes_repeat(0));
      gls_add_and_subtract(&table[GLS_MAGNITUDES * p + q], &table[GLS_MAGNITUDES * q + p],
                           &multiple[p + q + 1], &rotated);
    }
  }
}

// The term for the digit at `position`, in `r`. Reads every entry, whatever the digit. Call it for
// each position from the top down.
NEVER_INLINE const GlsPoint *gls_look_up(GlsPoint r[READ_AHEAD], GlsPoint *table,
                                         const LaneBytes *digits, size_t position) {
  const GlsDigit digit = gls_digit(digits[position]);
  GlsPoint found = {0};
#if READ_AHEAD > 1
  r = read_ahead(r, table, sizeof *table, digits, position, GLS_DIGITS - 1);
  gls_copy(&found, r);
#else
  KEEP_ROLLED for (uint32_t i = 0; i < GLS_TABLE_SIZE; i++) {
    const LaneMask wanted = lanes_if_equal(digit.entry, i);
    fe_add_masked(&found.x, wanted, &table[i].x);
    fe_add_masked(&found.s, wanted, &table[i].s);
    fe_add_masked(&found.z, wanted, &table[i].z);
    fe_add_masked(&found.t, wanted, &table[i].t);
  }
#endif
  gls_turn_entry(r, &found, digit);
  return r;
}

#endif
