// Multiples of any point, by windows of τ-adic digits over the table of Yu and Xu ("Pre-computation
// scheme of window τNAF for Koblitz curves revisited", Eurocrypt 2021).
#ifndef BC_KOBLITZ_WINDOW_H
#define BC_KOBLITZ_WINDOW_H

#include "curve/mu4.h"
#include "field/read_ahead.h"

#define WINDOW_ENTRIES (1 << (WINDOW_WIDTH - 2))
#define WINDOW_DIGITS ((DigitSet){WINDOW_WIDTH, WINDOW_ELEMENTS})

// A row of a chain makes one entry of the table from earlier ones, each named by a signed digit:
// result = first + τ·second, or γ·first if the second is DIGIT_ZERO.
enum { CHAIN_RESULT, CHAIN_FIRST, CHAIN_SECOND, CHAIN_ROW };

// table[i] = (element i of the chain's digit set)·p
NEVER_INLINE void window_table(Mu4 *table, size_t entries, const uint8_t (*chain)[CHAIN_ROW],
                               const Affine *p) {
  mu4_from_affine(&table[0], p);
  KEEP_ROLLED for (size_t i = 0; i + 1 < entries; i++) {
    Mu4 *result = &table[chain[i][CHAIN_RESULT]];
    mu4_look_up_vartime(result, table, chain[i][CHAIN_FIRST]);
    if (chain[i][CHAIN_SECOND] == DIGIT_ZERO) {
      mu4_gamma(result, result);
    } else {
      Mu4 second;
      mu4_look_up_vartime(&second, table, chain[i][CHAIN_SECOND]);
      mu4_frobenius(&second, &second, 1);
      mu4_add(result, result, &second);
    }
  }
}

// The multiple for the digit at `position`, in `found`. Call it for each position from the top
// down.
ALWAYS_INLINE const Mu4 *window_term(Mu4 found[READ_AHEAD], Mu4 *table, const LaneBytes *digits,
                                     size_t position) {
#if READ_AHEAD > 1
  _Static_assert(WINDOW_ENTRIES == 16, "read_ahead takes such a table");
  found = read_ahead(found, table, sizeof *table, digits, position, WINDOW_STEPS);
  mu4_apply_sign(found, lanes_from_bytes(digits[position]));
#else
  mu4_look_up(found, table, WINDOW_ENTRIES, digits[position]);
#endif
  return found;
}

// r = k·p, in constant time.
NEVER_INLINE void window_mul(Mu4 *r, const Scalar k[FE_LANES], const Affine *p) {
  LaneBytes digits[READ_AHEAD_LENGTH(WINDOW_STEPS + 1)] = {0};
  tnaf_recode_scalars(digits, k, WINDOW_DIGITS, WINDOW_STEPS);

  Mu4 table[WINDOW_ENTRIES];
  Mu4 found[READ_AHEAD];
  window_table(table, WINDOW_ENTRIES, WINDOW_CHAIN, p);
  *r = *window_term(found, table, digits, WINDOW_STEPS);
  KEEP_ROLLED for (size_t i = WINDOW_STEPS; i-- > 0;) {
    mu4_frobenius(r, r, WINDOW_WIDTH - 1);
    mu4_add(r, r, window_term(found, table, digits, i));
  }
}

#if FE_LANES == 1
// r = k·p for a public k, which may be zero. The sparse recoding saves three additions in ten.
static inline void window_mul_vartime(Mu4 *r, const Scalar *k, const Affine *p) {
  TauInteger reduced;
  uint8_t digits[WINDOW_NAF_LENGTH];
  tau_reduce(&reduced, k);
  tnaf_recode_vartime(digits, &reduced, WINDOW_DIGITS, WINDOW_NAF_LENGTH);

  Mu4 table[WINDOW_ENTRIES];
  window_table(table, WINDOW_ENTRIES, WINDOW_CHAIN, p);
  mu4_set_neutral(r);
  int position = WINDOW_NAF_LENGTH - 1;
  KEEP_ROLLED for (int i = position; i >= 0; i--) {
    if (digits[i] != DIGIT_ZERO) {
      Mu4 entry;
      mu4_frobenius(r, r, position - i);
      position = i;
      mu4_look_up_vartime(&entry, table, digits[i]);
      mu4_add(r, r, &entry);
    }
  }
  mu4_frobenius(r, r, position);
}
#endif

#endif
