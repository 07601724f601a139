// Compares the kernels of GF(2^m) with arithmetic done one bit at a time. It needs no C library,
// so that it also runs as WebAssembly. `main` returns the line of the first check that fails.
// curves: sect163k1 sect193r1 sect233k1 sect239k1 sect283k1 sect409k1 sect571k1
#include "field/field.h"

enum { RANDOM_ROUNDS = 60 };

typedef struct {
  uint64_t word[FIELD_WORDS];
} Plain;

static unsigned bit_of(const Plain *a, int i) { return a->word[i / 64] >> i % 64 & 1; }

static Plain plain_add(Plain a, Plain b) {
  for (int i = 0; i < FIELD_WORDS; i++) {
    a.word[i] ^= b.word[i];
  }
  return a;
}

NEVER_INLINE Plain plain_mul(Plain a, Plain b) {
  Plain r = {{0}};
  for (int i = FIELD_BITS - 1; i >= 0; i--) {
    for (int j = FIELD_WORDS - 1; j >= 0; j--) {
      r.word[j] = r.word[j] << 1 | (j ? r.word[j - 1] >> 63 : 0);
    }
    const unsigned overflow = bit_of(&r, FIELD_BITS);
    for (int j = 0; j < FIELD_WORDS; j++) {
      r.word[j] ^= (overflow ? FIELD_POLYNOMIAL[j] : 0) ^ (bit_of(&b, i) ? a.word[j] : 0);
    }
  }
  return r;
}

static Plain plain_sqr(Plain a, int times) {
  for (int i = 0; i < times; i++) {
    a = plain_mul(a, a);
  }
  return a;
}

static Plain power_of_z(int i) {
  Plain r = {{0}};
  r.word[i / 64] = UINT64_C(1) << i % 64;
  return r;
}

static Plain truncated(Plain a) {
  a.word[FIELD_WORDS - 1] &= (UINT64_C(1) << FIELD_BITS % 64) - 1;
  return a;
}

// Marsaglia's xorshift, with a multiply so that the words are not linear in each other.
static Plain random_plain(void) {
  static uint64_t state = 0x9e3779b97f4a7c15;
  Plain r;
  for (int i = 0; i < FIELD_WORDS; i++) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    r.word[i] = state * 0x2545f4914f6cdd1d;
  }
  return truncated(r);
}

static Fe fe_of(Plain a) {
  Fe r;
  fe_load(&r, a.word);
  return r;
}

static Plain plain_of(const Fe *a) {
  Plain r;
  fe_store(r.word, a);
  return r;
}

// Compares the spare word too.
NEVER_INLINE bool equals(const Fe *a, Plain b) {
  const Fe expected = fe_of(b);
  for (size_t i = 0; i < sizeof a->word / sizeof *a->word; i++) {
    if (a->word[i] != expected.word[i]) {
      return false;
    }
  }
  return true;
}

static int failed_line;
#define CHECK(condition) (failed_line = failed_line ? failed_line : (condition) ? 0 : __LINE__)

NEVER_INLINE void check_products(Plain a, Plain b, Plain c, Plain d) {
  const Fe x[4] = {fe_of(a), fe_of(b), fe_of(c), fe_of(d)};
  const Plain ab = plain_mul(a, b);
  const Plain cd = plain_mul(c, d);
  // Outputs overwrite inputs that the other half of the operation needs.
  Fe r = x[0];
  fe_mul(&r, &r, &x[1]);
  CHECK(equals(&r, ab));
  fe_sqr_times(&r, &x[0], 3);
  CHECK(equals(&r, plain_sqr(a, 3)));
  Fe s = x[0];
  r = x[2];
  fe_mul_pair(&r, &s, &x[1], &s, &r, &x[3]);
  CHECK(equals(&r, ab) && equals(&s, cd));
  r = x[1];
  s = x[0];
  fe_sqr_pair(&r, &s, &s, &r);
  CHECK(equals(&r, plain_sqr(a, 1)) && equals(&s, plain_sqr(b, 1)));
  r = x[2];
  s = x[0];
  fe_mul_both(&r, &s, &s, &x[1], &r);
  CHECK(equals(&r, ab) && equals(&s, plain_mul(a, c)));
  r = x[3];
  fe_mul_sum(&r, &x[0], &x[1], &x[2], &r);
  CHECK(equals(&r, plain_add(ab, cd)));
}

static bool quad_equals(const Fe4 *a, const Plain *expected) {
  Fe x[4];
  fe4_unpack(x, a);
  return equals(&x[0], expected[0]) && equals(&x[1], expected[1]) && equals(&x[2], expected[2]) &&
         equals(&x[3], expected[3]);
}

NEVER_INLINE void check_quads(Plain a, Plain b, Plain c, Plain d) {
  const Plain one = {{1}};
  Fe4 x;
  Fe4 y;
  Fe4 r;
  fe4_pack(&x, (Fe[]){fe_of(a), fe_of(b), fe_of(c), fe_of(d)});
  fe4_pack(&y, (Fe[]){fe_of(b), fe_of(d), fe_of(one), fe_of(a)});
  fe4_mul_unit_third(&r, &x, &y);
  CHECK(quad_equals(&r, (Plain[]){plain_mul(a, b), plain_mul(b, d), c, plain_mul(d, a)}));
  r = x;
  fe4_swap_odd_if(&r, 0);
  CHECK(quad_equals(&r, (Plain[]){a, b, c, d}));
  fe4_swap_odd_if(&r, ~(Mask)0);
  fe4_mul(&r, &r, &x);
  CHECK(quad_equals(&r,
                    (Plain[]){plain_sqr(a, 1), plain_mul(d, b), plain_sqr(c, 1), plain_mul(b, d)}));
  fe4_sqr_times(&r, &x, 2);
  CHECK(quad_equals(&r,
                    (Plain[]){plain_sqr(a, 2), plain_sqr(b, 2), plain_sqr(c, 2), plain_sqr(d, 2)}));
  fe4_cross(&x, &x);
  CHECK(quad_equals(
      &x, (Plain[]){plain_sqr(plain_add(a, c), 1), plain_add(plain_mul(a, b), plain_mul(c, d)),
                    plain_sqr(plain_add(b, d), 1), plain_add(plain_mul(a, d), plain_mul(b, c))}));
}

NEVER_INLINE void check_inverse_and_roots(Plain a) {
  const Fe x = fe_of(a);
  Fe r = x;
  fe_invert(&r, &r);
  const Fe unit = fe_of(plain_mul(plain_of(&r), a));
  CHECK(fe_is_zero(&x) ? equals(&r, a) : equals(&unit, power_of_z(0)));
  Fe quicker;
  fe_invert_vartime(&quicker, &x);
  CHECK(equals(&quicker, plain_of(&r)));

  // Exactly one of a and a + 1 has a root, so this checks the trace as well.
  Plain solvable = a;
  solvable.word[0] ^= fe_trace(&x);
  r = fe_of(solvable);
  fe_solve_quadratic_vartime(&r, &r);
  CHECK(equals(&r, plain_add(plain_sqr(plain_of(&r), 1), solvable)));
}

static void check_lookups(void) {
  enum { ENTRIES = 16 * GATHER_MAX_GROUPS };
  static uint64_t sliced[FIELD_BYTES * ENTRIES / 8];
  Plain values[ENTRIES];
  for (int i = 0; i < ENTRIES; i++) {
    values[i] = random_plain();
    for (int j = 0; j < FIELD_BYTES; j++) {
      sliced[(j * ENTRIES + i) / 8] |= (values[i].word[j / 8] >> 8 * (j % 8) & 0xff) << 8 * (i % 8);
    }
  }
  for (int i = 0; i < ENTRIES; i++) {
    LaneBytes index[GATHER_COUNT];
    Fe found[GATHER_COUNT];
    for (int j = 0; j < GATHER_COUNT; j++) {
      index[j][0] = (i + 37 * j) % ENTRIES;
    }
    fe_gather(found, sliced, GATHER_MAX_GROUPS, index);
    for (int j = 0; j < GATHER_COUNT; j++) {
      CHECK(equals(&found[j], values[index[j][0]]));
    }
    // Pairs of odd-length elements do not fill whole registers.
    Plain pair[2];
    table_lookup(pair, values, sizeof pair, ENTRIES / 2, i / 2);
    found[0] = fe_of(pair[i % 2]);
    CHECK(equals(&found[0], values[i]));
  }
}

NEVER_INLINE void check_encoding(Plain a) {
  uint8_t bytes[FIELD_BYTES];
  Fe x = fe_of(a);
  fe_to_bytes(bytes, &x);
  for (int i = 0; i < FIELD_BITS; i++) {
    CHECK((bytes[FIELD_BYTES - 1 - i / 8] >> i % 8 & 1) == bit_of(&a, i));
  }
  CHECK(fe_from_bytes_vartime(&x, bytes) && equals(&x, a));
  for (int spare = FIELD_BITS % 8; spare < 8; spare++) {
    bytes[0] = (uint8_t)(1 << spare);
    CHECK(!fe_from_bytes_vartime(&x, bytes));
  }
}

int main(void) {
  Plain ones;
  __builtin_memset(&ones, 0xff, sizeof ones);
  const Plain edges[4] = {{{0}}, {{1}}, power_of_z(FIELD_BITS - 1), truncated(ones)};
  for (int i = 0; i < 16; i++) {
    check_products(edges[i % 4], edges[i / 4], edges[3 - i / 4], edges[(i + 1) % 4]);
    check_quads(edges[i % 4], edges[i / 4], edges[3 - i / 4], edges[(i + 1) % 4]);
    check_inverse_and_roots(edges[i % 4]);
  }
  for (int i = 0; i < FIELD_BITS; i++) {
    check_products(power_of_z(i), edges[3], random_plain(), power_of_z(i));
    check_inverse_and_roots(power_of_z(i));
  }
  for (int i = 0; i < RANDOM_ROUNDS; i++) {
    check_products(random_plain(), random_plain(), random_plain(), random_plain());
    check_quads(random_plain(), random_plain(), random_plain(), random_plain());
    check_inverse_and_roots(random_plain());
    check_encoding(random_plain());
  }
  check_lookups();
  return failed_line;
}
