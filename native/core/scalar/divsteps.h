// Division modulo n by division steps (Bernstein and Yang, "Fast constant-time gcd computation and
// modular inversion", TCHES 2019). A step takes (δ, f, g), with f odd, to
//
//   (1 - δ, g, (g - f)/2)               if δ > 0 and g is odd,
//   (1 + δ, f, (g + (g mod 2)·f)/2)     otherwise.
//
// From (1/2, n, divisor) the steps reach g = 0 and f = ±gcd, and stay there.
#ifndef BC_DIVSTEPS_H
#define BC_DIVSTEPS_H

#include "scalar/montgomery.h"

#if LIMB_BITS == 64
typedef int64_t SignedLimb;
__extension__ typedef __int128 SignedLimbPair;
#else
typedef int32_t SignedLimb;
typedef int64_t SignedLimbPair;
#endif

enum {
  // Enough for 0 <= g <= f <= 2^ORDER_BITS, by a theorem that Harrison checked in HOL Light
  // (Bernstein et al., "Accelerating and verifying constant-time modular inversion").
  DIVSTEPS_NEEDED = 9437 * ORDER_BITS / 4096 + 1,
  // In this many steps, both entries of a row of their matrix fit one word.
  DIVSTEPS_PER_RUN = 30,
  // The next k steps depend only on the low k bits of f and g, so a batch runs on one limb of each.
  DIVSTEPS_PER_BATCH = DIVSTEPS_PER_RUN * LIMB_BITS / 32,
  DIVSTEPS_BATCHES = (DIVSTEPS_NEEDED + DIVSTEPS_PER_BATCH - 1) / DIVSTEPS_PER_BATCH,
  DIVSTEPS_LIMBS = (ORDER_BITS + DIVSTEPS_PER_BATCH - 1) / DIVSTEPS_PER_BATCH,
};

#define DIVSTEPS_LIMB_MASK (((Limb)1 << DIVSTEPS_PER_BATCH) - 1)

_Static_assert(ORDER_BITS + 2 <= 64 * SCALAR_WORDS, "a Scalar holds -2n, and 4n");

// An integer in base 2^DIVSTEPS_PER_BATCH. Only the last limb may be negative.
typedef struct {
  SignedLimb limb[DIVSTEPS_LIMBS];
} SignedInteger;

// A row of a batch's matrix: the new value is (of_f·f + of_g·g) / 2^DIVSTEPS_PER_BATCH, where
// |of_f| + |of_g| <= 2^DIVSTEPS_PER_BATCH.
typedef struct {
  SignedLimb of_f, of_g;
} DivstepsRow;

static inline void signed_from_limbs(SignedInteger *r, const Limb *a) {
  for (size_t i = 0; i < DIVSTEPS_LIMBS; i++) {
    r->limb[i] =
        (SignedLimb)limbs_bits(a, SCALAR_LIMBS, DIVSTEPS_PER_BATCH * i, DIVSTEPS_PER_BATCH);
  }
}

// In two's complement.
static inline void signed_to_limbs(Limb *r, const SignedInteger *a) {
  SignedLimbPair waiting = 0;
  int bits = 0;
  for (size_t i = 0, next = 0; i < SCALAR_LIMBS; i++, bits -= LIMB_BITS) {
    for (; bits < LIMB_BITS && next < DIVSTEPS_LIMBS; bits += DIVSTEPS_PER_BATCH) {
      waiting += (SignedLimbPair)a->limb[next++] * ((SignedLimbPair)1 << bits);
    }
    r[i] = (Limb)waiting;
    waiting >>= LIMB_BITS;
  }
}

ALWAYS_INLINE Mask mask_if_negative(int64_t a) { return value_barrier((uint64_t)(a >> 63)); }

ALWAYS_INLINE Mask signed_is_negative(const SignedInteger *a) {
  return mask_if_negative(a->limb[DIVSTEPS_LIMBS - 1]);
}

// The row of a run, packed as of_f + 2^32·of_g, times the matrix of the steps before it.
ALWAYS_INLINE DivstepsRow divsteps_compose(uint64_t packed, const DivstepsRow before[2]) {
  const SignedLimb of_f = (int32_t)packed;
  const SignedLimb of_g = (int32_t)((packed - (uint64_t)of_f) >> 32);
  return (DivstepsRow){of_f * before[0].of_f + of_g * before[1].of_f,
                       of_f * before[0].of_g + of_g * before[1].of_g};
}

// Runs one batch on the low limbs. Takes and returns ζ = -δ - 1/2, which is negative if δ > 0.
static inline int64_t divsteps_batch(DivstepsRow rows[2], int64_t zeta, uint64_t f, uint64_t g) {
  DivstepsRow so_far[2] = {{1, 0}, {0, 1}};
  UNROLL for (int run = 0; run < DIVSTEPS_PER_BATCH / DIVSTEPS_PER_RUN; run++) {
    uint64_t f_row = 1;
    uint64_t g_row = UINT64_C(1) << 32;
    KEEP_ROLLED for (int i = 0; i < DIVSTEPS_PER_RUN; i++) {
      const Mask odd = mask_if_odd(g);
      const Mask subtract = mask_if_negative(zeta);
      const Mask swap = subtract & odd;
      g += ((f ^ subtract) - subtract) & odd;
      g_row += ((f_row ^ subtract) - subtract) & odd;
      // Adding g - f to f leaves the old g there. Doubling f's row stands for halving g's.
      f += g & swap;
      f_row = 2 * (f_row + (g_row & swap));
      g >>= 1;
      zeta = (zeta ^ (int64_t)swap) - 1;
    }
    rows[0] = divsteps_compose(f_row, so_far);
    rows[1] = divsteps_compose(g_row, so_far);
    so_far[0] = rows[0];
    so_far[1] = rows[1];
  }
  return zeta;
}

// For a and b in (-2n, n), the m for which the row's sum, plus m·n, divides exactly and stays in
// that range. It adds n to each negative input, which brings the quotient into (-n, n), and then
// takes away less than n.
ALWAYS_INLINE SignedLimb divsteps_correction(DivstepsRow row, const SignedInteger pair[2]) {
  const Limb of_negatives = ((Limb)row.of_f & (Limb)signed_is_negative(&pair[0])) +
                            ((Limb)row.of_g & (Limb)signed_is_negative(&pair[1]));
  const Limb low = (Limb)row.of_f * (Limb)pair[0].limb[0] + (Limb)row.of_g * (Limb)pair[1].limb[0];
  const Limb excess = (low * (Limb)ORDER_INVERSE + of_negatives) & DIVSTEPS_LIMB_MASK;
  return (SignedLimb)(of_negatives - excess);
}

// Applies a batch's matrix to a pair: exactly, or modulo the `modulus` if there is one.
ALWAYS_INLINE void divsteps_apply(SignedInteger pair[2], const DivstepsRow rows[2],
                                  const SignedInteger *modulus) {
  SignedLimb m[2];
  SignedLimbPair column[2] = {0};
  UNROLL for (int row = 0; row < 2; row++) { m[row] = divsteps_correction(rows[row], pair); }
  for (size_t i = 0; i < DIVSTEPS_LIMBS; i++) {
    const SignedLimb a = pair[0].limb[i];
    const SignedLimb b = pair[1].limb[i];
    UNROLL for (int row = 0; row < 2; row++) {
      column[row] += (SignedLimbPair)rows[row].of_f * a + (SignedLimbPair)rows[row].of_g * b;
      if (modulus != NULL) {
        column[row] += (SignedLimbPair)m[row] * modulus->limb[i];
      }
      if (i > 0) {
        pair[row].limb[i - 1] = (SignedLimb)((Limb)column[row] & DIVSTEPS_LIMB_MASK);
      }
      column[row] >>= DIVSTEPS_PER_BATCH;
    }
  }
  pair[0].limb[DIVSTEPS_LIMBS - 1] = (SignedLimb)column[0];
  pair[1].limb[DIVSTEPS_LIMBS - 1] = (SignedLimb)column[1];
}

// r = dividend/divisor mod n, for a dividend below n and a divisor in [1, n-1]. r may alias either.
NEVER_INLINE void scalar_divide(Scalar *r, const Scalar *dividend, const Scalar *divisor) {
  // Throughout, multiples·divisor = values·dividend mod n, where the values are f and g.
  SignedInteger order;
  SignedInteger values[2];
  SignedInteger multiples[2] = {0};
  signed_from_limbs(&order, ORDER);
  signed_from_limbs(&values[0], ORDER);
  signed_from_limbs(&values[1], divisor->limb);
  signed_from_limbs(&multiples[1], dividend->limb);
  int64_t zeta = -1;
  KEEP_ROLLED for (int batch = 0; batch < DIVSTEPS_BATCHES; batch++) {
    DivstepsRow rows[2];
    zeta = divsteps_batch(rows, zeta, (uint64_t)values[0].limb[0], (uint64_t)values[1].limb[0]);
    divsteps_apply(values, rows, NULL);
    divsteps_apply(multiples, rows, &order);
  }
  // f = ±1, so the quotient is ±d for the first multiple d, and 2n ± d is in (0, 4n).
  Scalar d;
  signed_to_limbs(d.limb, &multiples[0]);
  limbs_add(r->limb, ORDER, ORDER, SCALAR_LIMBS);
  limbs_add_or_sub(r->limb, r->limb, d.limb, signed_is_negative(&values[0]), SCALAR_LIMBS);
  scalar_reduce_small(r);
}

#endif
