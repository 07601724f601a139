// The curve's field: all that the layers above may call. gf254/ and gf2m/ each define `Fe` and the
// prototypes that follow.
//
// An Fe holds FE_LANES elements (lanes.h), and every function acts on each lane alone. It is laid
// out as its architecture likes and need not be fully reduced. Outputs may alias inputs unless said
// otherwise. All is constant-time unless its name ends in _vartime.
#ifndef BC_FIELD_H
#define BC_FIELD_H

#include "big_endian.h"
#include "contract.h"
#include "arch/lanes.h"

#if FIELD_IS_GF254
#include "field/gf254/gf254.h"
#else
#include "field/gf2m/gf2m.h"
#endif

CONTRACT_BEGIN

// From and to FIELD_WORDS fully reduced words, least significant first. fe_load takes a constant as
// the generator stores it, and puts it in every lane.
static void fe_load(Fe *r, const uint64_t *words);
static void fe_load_lanes(Fe *r, const LaneWord *words);
static void fe_store(LaneWord *words, const Fe *a);

static void fe_add(Fe *r, const Fe *a, const Fe *b);
static void fe_mul(Fe *r, const Fe *a, const Fe *b);
static void fe_sqr(Fe *r, const Fe *a);

// r = a·b and s = c·d.
static void fe_mul_pair(Fe *r, const Fe *a, const Fe *b, Fe *s, const Fe *c, const Fe *d);

// r = a·b and s = a·c. On SIMD128 a third of a product goes into preparing its first operand, which
// this does once. FE_PREPARES_FACTORS is then 1, for formulas that can share more.
static void fe_mul_both(Fe *r, Fe *s, const Fe *a, const Fe *b, const Fe *c);

// r += a where the mask is set.
static void fe_add_masked(Fe *r, LaneMask mask, const Fe *a);

// r = mask ? a : b.
static void fe_select(Fe *r, LaneMask mask, const Fe *a, const Fe *b);

// 1/a, or 0 for 0.
static void fe_invert(Fe *r, const Fe *a);
static void fe_invert_vartime(Fe *r, const Fe *a);

// The absolute trace, 0 or 1.
static LaneWord fe_trace(const Fe *a);

// One root of r² + r = a if a has trace 0, and some element if not. The other root is r + 1.
static void fe_solve_quadratic_vartime(Fe *r, const Fe *a);

#if FIELD_IS_GF254

// Times u, times the curve's 64-bit √b, and to the power 2^127.
static void fe_mul_u(Fe *r, const Fe *a);
static void fe_mul_sqrt_b(Fe *r, const Fe *a);
static void fe_conjugate(Fe *r, const Fe *a);

// The conjugate's square, c0² + c1²·u, which costs less than a square since the halves do not mix.
static void fe_sqr_conjugate(Fe *r, const Fe *a);

#else

// r = a^(2^times).
static void fe_sqr_times(Fe *r, const Fe *a, int times);

// r = a² and s = b².
static void fe_sqr_pair(Fe *r, const Fe *a, Fe *s, const Fe *b);

// r = a·b + c·d.
static void fe_mul_sum(Fe *r, const Fe *a, const Fe *b, const Fe *c, const Fe *d);

// Entry `index` of a table of constant pairs. Like the other look-ups, it reads the whole table.
static void fe_look_up_pair(Fe *r, Fe *s, const uint64_t (*table)[2][FIELD_WORDS], size_t entries,
                            LaneWord index);

// r[i] = constant index[i] of a table, for i below GATHER_COUNT. The table holds up to 128, in
// `groups` of sixteen, and is sliced: first the lowest byte of every constant, eight to a word,
// then the next byte of each, and so on.
static void fe_gather(Fe *r, const uint64_t *table, int groups, const LaneBytes *index);

// An Fe4 is four elements, which is what a point in μ4 coordinates is. Where FE4_IS_SLICED, its
// four products cost no more than three.
static void fe4_pack(Fe4 *r, const Fe *a);
static void fe4_unpack(Fe *r, const Fe4 *a);
static void fe4_look_up(Fe4 *r, const Fe4 *table, size_t entries, LaneWord index);

// r_i = a_i·b_i; the second is for b_2 = 1.
static void fe4_mul(Fe4 *r, const Fe4 *a, const Fe4 *b);
static void fe4_mul_unit_third(Fe4 *r, const Fe4 *a, const Fe4 *b);

// r_i = a_i^(2^times).
static void fe4_sqr_times(Fe4 *r, const Fe4 *a, int times);

// r = ((a0 + a2)², a0·a1 + a2·a3, (a1 + a3)², a0·a3 + a1·a2), in 3M + 2S.
static void fe4_cross(Fe4 *r, const Fe4 *a);

// Exchanges r_1 and r_3 where the mask is set.
static void fe4_swap_odd_if(Fe4 *r, LaneMask mask);

#endif

CONTRACT_END

// The rest is the same for both fields.

#ifndef HAS_FE_INVERT_VARTIME
static inline void fe_invert_vartime(Fe *r, const Fe *a) { fe_invert(r, a); }
#endif

static inline void fe_set_bit(Fe *r, unsigned bit) {
  const uint64_t words[FIELD_WORDS] = {bit};
  fe_load(r, words);
}

static inline LaneMask fe_is_zero(const Fe *a) {
  LaneWord words[FIELD_WORDS];
  LaneWord any = {0};
  fe_store(words, a);
  for (int i = 0; i < FIELD_WORDS; i++) {
    any |= words[i];
  }
  return lanes_if_equal(any, 0);
}

// The last bit of the encoding.
static inline LaneWord fe_last_bit(const Fe *a) {
  LaneWord words[FIELD_WORDS];
  fe_store(words, a);
  return words[0] & 1;
}

// Returns the lanes in which no spare bit was set; in the others those bits are dropped.
COMPACT LaneMask fe_from_words_vartime(Fe *r, LaneWord words[FIELD_WORDS]) {
  LaneWord spare = {0};
  UNROLL for (int i = 0; i < FIELD_WORDS; i++) {
    spare |= words[i] & FIELD_SPARE_BITS[i];
    words[i] &= ~FIELD_SPARE_BITS[i];
  }
  fe_load_lanes(r, words);
  return lanes_if_equal(spare, 0);
}

// The same from FIELD_BYTES big-endian bytes for each lane, one after another.
COMPACT LaneMask fe_from_bytes_vartime(Fe *r, const uint8_t *bytes) {
  LaneWord words[FIELD_WORDS] = {0};
  for (size_t lane = 0; lane < FE_LANES; lane++) {
    uint64_t own[FIELD_WORDS];
    words_from_bytes(own, FIELD_WORDS, bytes + lane * FIELD_BYTES, FIELD_BYTES);
    UNROLL for (int i = 0; i < FIELD_WORDS; i++) { lanes_set(&words[i], lane, own[i]); }
  }
  return fe_from_words_vartime(r, words);
}

COMPACT void fe_to_bytes(uint8_t *bytes, const Fe *a) {
  LaneWord words[FIELD_WORDS];
  fe_store(words, a);
  for (size_t lane = 0; lane < FE_LANES; lane++) {
    uint64_t own[FIELD_WORDS] = {0};
    UNROLL for (int i = 0; i < FIELD_WORDS; i++) { own[i] = lanes_get(words[i], lane); }
    words_to_bytes(bytes + lane * FIELD_BYTES, FIELD_BYTES, own);
  }
}

// Inverts `count` values, with no zero in any lane, by one inversion (Montgomery's trick). No
// aliasing.
COMPACT void fe_invert_all(Fe *inverses, const Fe *values, size_t count) {
  if (count == 0) {
    return;
  }
  Fe running = values[0];
  KEEP_ROLLED for (size_t i = 1; i < count; i++) {
    inverses[i] = running;
    fe_mul(&running, &running, &values[i]);
  }
  fe_invert(&running, &running);
  KEEP_ROLLED for (size_t i = count - 1; i > 0; i--) {
    fe_mul_both(&inverses[i], &running, &running, &inverses[i], &values[i]);
  }
  inverses[0] = running;
}

#endif
