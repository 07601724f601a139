// Algorithms 4 and 5 of Oliveira et al. (SAC 2014) at width 5: the regular τ-adic recoding over
// Solinas's digits, λ coordinates, and a final correction for the coefficients that were made odd.
//
// The loop has no exceptional case. It forms r = τ⁴r' + u with odd r and r', and would fail only if
// r', r or r - 2u were a multiple of δ. None is zero, since each is odd, and all are too short to
// be another multiple, but for those of the last step. There k would be congruent to a small
// element, and such a k reduces to that very element. The correction can double (k = -2τ), so it is
// complete.
#ifndef BC_KOBLITZ_LAMBDA_REGULAR_H
#define BC_KOBLITZ_LAMBDA_REGULAR_H

#include "digit_sets.h"
#include "lambda.h"
#include "scalar/tnaf.h"

enum { SOLINAS_WIDTH = 5, SOLINAS_SHIFT = SOLINAS_WIDTH - 1 };

typedef struct {
  uint8_t digits[SOLINAS_STEPS + 1];
  Mask was_even[2];
} RegularRecoding;

// Lines 1 to 4 of Algorithm 5. The core's recoder is Algorithm 4, whose lines 14 to 22 keep the
// remainder as the top digit; the generator shows that it is always in the table.
NEVER_INLINE void regular_recode(RegularRecoding *r, const Scalar *k) {
  TauInteger reduced;
  tau_reduce(&reduced, k);
  for (int i = 0; i < 2; i++) {
    r->was_even[i] = ~mask_if_odd(reduced.part[i][0]);
    reduced.part[i][0] |= 1;
  }
  const DigitSet set = {SOLINAS_WIDTH, SOLINAS_ELEMENTS};
  tnaf_recode_regular((LaneBytes *)r->digits, &reduced, set, SOLINAS_STEPS);
}

// Squares two elements `times` times, side by side where the multiplier has two lanes.
static inline void fe_sqr2_times(Fe *a, Fe *b, int times) {
  KEEP_ROLLED for (int i = 0; i < times; i++) { fe_sqr_pair(a, a, b, b); }
}

// 3S each time. Where the μ4 methods square four at once, a run does so too, with a lane to spare.
NEVER_INLINE void lambda_frobenius(Lambda *p, int times) {
  if (FE4_IS_SLICED && times > 1) {
    Fe lanes[4] = {p->x, p->l, p->z, p->z};
    Fe4 quad;
    fe4_pack(&quad, lanes);
    fe4_sqr_times(&quad, &quad, times);
    fe4_unpack(lanes, &quad);
    *p = (Lambda){lanes[0], lanes[1], lanes[2]};
    return;
  }
  fe_sqr2_times(&p->x, &p->z, times);
  fe_sqr_times(&p->l, &p->l, times);
}

static inline void lambda_affine_frobenius(LambdaAffine *r, const LambdaAffine *p) {
  fe_sqr_pair(&r->x, &p->x, &r->l, &p->l);
}

// Lines 5 and 6: table[i] = α_(2i+1)·p, affine. α_u is the shortest element congruent to u mod τ⁵.
NEVER_INLINE void solinas_table(LambdaAffine table[LAMBDA_TABLE_SIZE], const Affine *point) {
  const Mask always = ~(Mask)0;
  Lambda alpha[LAMBDA_TABLE_SIZE];
  LambdaAffine p;
  LambdaAffine minus_tau;
  lambda_affine_from(&p, point);
  lambda_affine_frobenius(&minus_tau, &p);
  lambda_affine_negate_if(&minus_tau, always);

  lambda_extend(&alpha[0], &p);
  lambda_add_affine(&alpha[3], &alpha[0], &minus_tau); // α7 = 1 - τ
  alpha[2] = alpha[0];
  lambda_negate_if(&alpha[2], always);
  LambdaAffine tau_squared;
  lambda_affine_frobenius(&tau_squared, &minus_tau);
  lambda_affine_negate_if(&tau_squared, always);
  lambda_add_affine(&alpha[1], &alpha[2], &tau_squared); // α3 = -1 + τ²
  lambda_add_affine(&alpha[2], &alpha[2], &minus_tau);   // α5 = -1 - τ
  for (int i = 1; i < 4; i++) {
    lambda_add_affine(&alpha[i + 3], &alpha[i], &minus_tau); // α9, α11, α13 = α3, α5, α7 - τ
  }
  lambda_add_affine(&alpha[7], &alpha[5], &minus_tau); // α15 = -(α11 - τ)
  lambda_negate_if(&alpha[7], always);
  lambda_normalise_table(table, alpha);
}

static inline void solinas_entry(LambdaAffine *r, const LambdaAffine *table, uint8_t digit) {
  lambda_look_up(r, table, digit & DIGIT_INDEX, digit_is_negative(digit));
}

// Line 14: takes off the P and the τ(P) that made the coefficients odd.
NEVER_INLINE void regular_correct(Affine *r, Lambda *sum, const RegularRecoding *recoding,
                                  const LambdaAffine *p) {
  LambdaAffine tau_p;
  lambda_affine_frobenius(&tau_p, p);
  lambda_subtract_if(sum, recoding->was_even[0], p);
  lambda_subtract_if(sum, recoding->was_even[1], &tau_p);
  lambda_to_affine(r, sum);
}

// Lines 5 to 14.
static inline void regular_multiply(Affine *r, const RegularRecoding *recoding, const Affine *p) {
  LambdaAffine table[LAMBDA_TABLE_SIZE];
  LambdaAffine entry;
  Lambda sum;
  solinas_table(table, p);
  solinas_entry(&entry, table, recoding->digits[SOLINAS_STEPS]);
  lambda_extend(&sum, &entry);
  KEEP_ROLLED for (int i = SOLINAS_STEPS - 1; i >= 0; i--) {
    lambda_frobenius(&sum, SOLINAS_SHIFT);
    solinas_entry(&entry, table, recoding->digits[i]);
    lambda_add_affine(&sum, &sum, &entry);
  }
  regular_correct(r, &sum, recoding, &table[0]);
}

NEVER_INLINE void method_lambda_regular(Affine *r, const Request *request) {
  RegularRecoding recoding;
  regular_recode(&recoding, &request->scalar);
  regular_multiply(r, &recoding, &request->point);
}

#endif
