// Window τNAF in μ4 coordinates over the tables of Yu and Xu (Eurocrypt 2021), at widths 4 to 7.
// Their μτ̄ is -γ here. The μ4 addition has no exceptional case in the subgroup.
#ifndef BC_KOBLITZ_YU_XU_H
#define BC_KOBLITZ_YU_XU_H

#include "curve/mu4.h"
#include "digit_sets.h"
#include "method.h"

enum { YU_XU_MAX_ENTRIES = 1 << (MAX_DIGIT_WIDTH - 2) };

// p + q and p - q in 10M + 3S, for q with Y2 = 1. Negation exchanges Y1 and Y3, so the two share U0
// and U2. By the curve's equations they also share K = U0·U2 + U1·U3, in which U0·U2 is the square
// of (X1 + X3)(Y1 + Y3) = B + B'. Then E = U0·U1 + U2·U3 = (U0 + U3)(U1 + U2) + K takes 1M.
NEVER_INLINE void mu4_add_and_subtract(Mu4 results[2], const Mu4 *p, const Mu4 *q) {
  Fe x[4];
  Fe y[4];
  Fe u0;
  Fe a;
  Fe aa;
  Fe k;
  fe4_unpack(x, p);
  fe4_unpack(y, q);
  fe_mul(&u0, &x[0], &y[0]);
  fe_add(&a, &u0, &x[2]);
  fe_sqr(&aa, &a);

  Fe sums[2][4];
  Fe u1[2];
  Fe u3[2];
  fe_mul_both(&u1[0], &u1[1], &x[1], &y[1], &y[3]);
  fe_mul_both(&u3[0], &u3[1], &x[3], &y[3], &y[1]);
  fe_mul(&k, &u1[0], &u3[0]);
  KEEP_ROLLED for (int i = 0; i < 2; i++) {
    Fe b;
    fe_add(&b, &u1[i], &u3[i]);
    fe_add(&u1[i], &u1[i], &x[2]);
    fe_add(&u3[i], &u3[i], &u0);
    fe_mul_pair(&sums[i][1], &u1[i], &u3[i], &sums[i][3], &a, &b);
    fe_sqr(&sums[i][2], &b);
    fe_add(&k, &k, &sums[i][2]);
  }
  KEEP_ROLLED for (int i = 0; i < 2; i++) {
    sums[i][0] = aa;
    fe_add(&sums[i][1], &sums[i][1], &k);
    fe_add(&sums[i][3], &sums[i][3], &sums[i][1]);
    fe4_pack(&results[i], sums[i]);
  }
}

// τ(p) in 3S, for p with X2 = 1.
static inline void mu4_frobenius_affine(Mu4 *r, const Mu4 *p) {
  Fe x[4];
  fe4_unpack(x, p);
  fe_sqr(&x[0], &x[0]);
  fe_sqr_pair(&x[1], &x[1], &x[3], &x[3]);
  fe4_pack(r, x);
}

static inline void yu_xu_store(Mu4 *table, uint8_t digit, const Mu4 *p) {
  table[digit & DIGIT_INDEX] = *p;
  mu4_apply_sign(&table[digit & DIGIT_INDEX], digit);
}

// Fills the table from its first entry, which has X2 = 1.
NEVER_INLINE void yu_xu_table(Mu4 *table, const YuXuWindow *window) {
  Mu4 tau_p;
  if (window->digits.width > 4) {
    mu4_frobenius_affine(&tau_p, &table[0]);
  }
  KEEP_ROLLED for (size_t i = 0; i < window->rows; i++) {
    const uint8_t *row = window->plan[i];
    Mu4 source;
    Mu4 results[2];
    mu4_look_up_vartime(&source, table, row[PLAN_SOURCE]);
    if (row[PLAN_OPERATION] == TIMES_GAMMA) {
      mu4_gamma(&results[0], &source);
    } else if (row[PLAN_OPERATION] == PLUS_TAU) {
      mu4_add_mixed(&results[0], &source, &tau_p);
    } else {
      mu4_add_and_subtract(results, &source, &tau_p);
      yu_xu_store(table, row[PLAN_DIFFERENCE], &results[1]);
    }
    yu_xu_store(table, row[PLAN_RESULT], &results[0]);
  }
}

static inline void yu_xu_finish(Affine *r, const Mu4 *sum) {
  Projective point;
  mu4_to_projective(&point, sum);
  affine_from_projective(r, &point);
}

NEVER_INLINE void yu_xu_regular_loop(Affine *r, const uint8_t *digits, const Affine *p,
                                     const YuXuWindow *window) {
  const size_t entries = (size_t)1 << (window->digits.width - 2);
  Mu4 table[YU_XU_MAX_ENTRIES];
  Mu4 sum;
  mu4_from_affine(&table[0], p);
  yu_xu_table(table, window);
  mu4_look_up(&sum, table, entries, &digits[window->regular_steps]);
  KEEP_ROLLED for (int i = window->regular_steps - 1; i >= 0; i--) {
    Mu4 entry;
    mu4_frobenius(&sum, &sum, window->digits.width - 1);
    mu4_look_up(&entry, table, entries, &digits[i]);
    mu4_add(&sum, &sum, &entry);
  }
  yu_xu_finish(r, &sum);
}

NEVER_INLINE void yu_xu_loop_vartime(Affine *r, const uint8_t *digits, const Affine *p,
                                     const YuXuWindow *window) {
  Mu4 table[YU_XU_MAX_ENTRIES];
  Mu4 sum;
  mu4_from_affine(&table[0], p);
  yu_xu_table(table, window);
  int position = window->naf_length - 1;
  while (position > 0 && digits[position] == DIGIT_ZERO) {
    position--;
  }
  mu4_look_up_vartime(&sum, table, digits[position]);
  KEEP_ROLLED for (int i = position - 1; i >= 0; i--) {
    if (digits[i] != DIGIT_ZERO) {
      Mu4 entry;
      mu4_frobenius(&sum, &sum, position - i);
      position = i;
      mu4_look_up_vartime(&entry, table, digits[i]);
      mu4_add(&sum, &sum, &entry);
    }
  }
  mu4_frobenius(&sum, &sum, position);
  yu_xu_finish(r, &sum);
}

// The recoders are inlined for each width, as they are in the core.
ALWAYS_INLINE void yu_xu_regular(Affine *r, const Request *request, const YuXuWindow *window) {
  uint8_t digits[YU_XU_MAX_DIGITS];
  tnaf_recode_scalars((LaneBytes *)digits, &request->scalar, window->digits, window->regular_steps);
  yu_xu_regular_loop(r, digits, &request->point, window);
}

ALWAYS_INLINE void yu_xu_vartime(Affine *r, const Request *request, const YuXuWindow *window) {
  TauInteger reduced;
  uint8_t digits[YU_XU_MAX_DIGITS];
  tau_reduce(&reduced, &request->scalar);
  tnaf_recode_vartime(digits, &reduced, window->digits, window->naf_length);
  yu_xu_loop_vartime(r, digits, &request->point, window);
}

#define YU_XU_METHODS(width)                                                                       \
  static void method_mu4_regular_w##width(Affine *r, const Request *request) {                     \
    yu_xu_regular(r, request, &YU_XU_WIDTH_##width);                                               \
  }                                                                                                \
  static void method_mu4_vartime_w##width(Affine *r, const Request *request) {                     \
    yu_xu_vartime(r, request, &YU_XU_WIDTH_##width);                                               \
  }

YU_XU_METHODS(4)
YU_XU_METHODS(5)
YU_XU_METHODS(6)
YU_XU_METHODS(7)

#endif
