// Products and quotients modulo n, against double-and-add.
// curves: all
// archs: portable
#include "scalar/divsteps.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
  ((condition) ? (void)0 : (printf("%s, line %d: %s\n", CURVE_NAME, __LINE__, #condition), exit(1)))

enum { RADIX_BITS = 64 * SCALAR_WORDS, RANDOM_CASES = 200 };

static const Scalar ZERO = {{0}};
static const Scalar ONE = {{1}};

// Marsaglia's xorshift, with a fixed seed.
static uint64_t next_word(void) {
  static uint64_t state = 6979;
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return state;
}

static bool equal(Scalar a, Scalar b) { return memcmp(&a, &b, sizeof a) == 0; }

// a·b mod n, for any a and for b below n.
static Scalar times(Scalar a, Scalar b) {
  Scalar product = ZERO;
  for (size_t i = RADIX_BITS; i-- > 0;) {
    scalar_add(&product, &product, &product);
    if (limbs_bits(a.limb, SCALAR_LIMBS, i, 1)) {
      scalar_add(&product, &product, &b);
    }
  }
  return product;
}

static Scalar order_minus(Scalar a) {
  limbs_sub(a.limb, ORDER, a.limb, SCALAR_LIMBS);
  return a;
}

static Scalar random_limbs(void) {
  Scalar a;
  for (size_t i = 0; i < SCALAR_LIMBS; i++) {
    a.limb[i] = (Limb)next_word();
  }
  return a;
}

static Scalar random_residue(void) { return times(random_limbs(), ONE); }

static void check_product(Scalar a, Scalar b) {
  Scalar result = a;
  scalar_mul_montgomery(&result, &result, &b);
  CHECK(equal(result, times(result, ONE)));
  for (int i = 0; i < RADIX_BITS; i++) {
    scalar_add(&result, &result, &result);
  }
  CHECK(equal(result, times(a, b)));
}

static void check_quotient(Scalar dividend, Scalar divisor) {
  Scalar quotient = dividend;
  scalar_divide(&quotient, &quotient, &divisor);
  CHECK(equal(quotient, times(quotient, ONE)));
  CHECK(equal(times(quotient, divisor), dividend));
}

static void test_products(void) {
  Scalar all_ones;
  memset(&all_ones, 0xff, sizeof all_ones);
  const Scalar edges[] = {ZERO, ONE, order_minus(ONE), order_minus(ZERO), all_ones};
  for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
    for (size_t reduced = 0; reduced < 3; reduced++) {
      check_product(edges[i], edges[reduced]);
    }
  }
  for (int i = 0; i < RANDOM_CASES; i++) {
    check_product(random_limbs(), random_residue());
  }
}

static void test_small_reduction(void) {
  Scalar multiple = ZERO;
  for (int i = 0; i < 5; i++) {
    const Scalar residues[] = {ZERO, ONE, order_minus(ONE)};
    for (size_t j = 0; j < sizeof residues / sizeof *residues; j++) {
      Scalar a;
      limbs_add(a.limb, multiple.limb, residues[j].limb, SCALAR_LIMBS);
      scalar_reduce_small(&a);
      CHECK(equal(a, residues[j]));
    }
    limbs_add(multiple.limb, multiple.limb, ORDER, SCALAR_LIMBS);
  }
}

static void test_quotients(void) {
  check_quotient(ZERO, ONE);
  check_quotient(ZERO, random_residue());
  check_quotient(order_minus(ONE), order_minus(ONE));
  // Runs of zeros and of ones drive δ and the matrices to their extremes.
  Scalar power = ONE;
  for (int i = 0; i < ORDER_BITS; i++) {
    check_quotient(order_minus(ONE), power);
    check_quotient(ONE, order_minus(power));
    scalar_add(&power, &power, &power);
  }
  for (int i = 0; i < RANDOM_CASES; i++) {
    check_quotient(random_residue(), random_residue());
  }
}

// The bound on the number of steps is a theorem about the paper's step. A near miss would still
// give the right quotient for almost every input, so the step is checked by itself.
static void check_batch(int64_t twice_delta, Limb f_limb, Limb g_limb) {
  DivstepsRow rows[2];
  const int64_t zeta = divsteps_batch(rows, (-twice_delta - 1) / 2, f_limb, g_limb);
  SignedLimbPair pair[2] = {f_limb, g_limb};
  for (int i = 0; i < DIVSTEPS_PER_BATCH; i++) {
    const SignedLimbPair f = pair[0];
    const SignedLimbPair g = pair[1];
    const bool swap = twice_delta > 0 && (g & 1);
    twice_delta = swap ? 2 - twice_delta : 2 + twice_delta;
    pair[0] = swap ? g : f;
    pair[1] = (swap ? g - f : g + (g & 1) * f) / 2;
  }
  CHECK(2 * zeta == -twice_delta - 1);
  for (int i = 0; i < 2; i++) {
    const SignedLimbPair scaled =
        (SignedLimbPair)rows[i].of_f * f_limb + (SignedLimbPair)rows[i].of_g * g_limb;
    CHECK(scaled == pair[i] * ((SignedLimbPair)1 << DIVSTEPS_PER_BATCH));
  }
}

int main(void) {
  test_products();
  test_small_reduction();
  test_quotients();
  for (int64_t twice_delta = -141; twice_delta <= 141; twice_delta += 2) {
    check_batch(twice_delta, 1, 0);
    check_batch(twice_delta, ~(Limb)0, ~(Limb)0);
    check_batch(twice_delta, (Limb)next_word() | 1, (Limb)next_word());
  }
  return 0;
}
