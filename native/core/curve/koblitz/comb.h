// Multiples of the generator, by a signed comb in τ (after Hamburg, ePrint 2012/309).
//
// The regular recoding of width 2 gives a sign s_i to each of t·d powers of τ, for t teeth and d
// columns, and leaves a small remainder. Column j is Σ s_(j+id)·τ^(id)·G over the teeth i, so the
// whole takes d mixed additions and d Frobenius maps. The table has the columns whose last sign is
// +, with bit i of the index set for each minus, and then each remainder times τ^((t-1)d)·G.
#ifndef BC_KOBLITZ_COMB_H
#define BC_KOBLITZ_COMB_H

#include "curve/mu4.h"
#include "koblitz_tables.h"

#define COMB_POSITIONS (COMB_TEETH * COMB_COLUMNS)
#define COMB_LOOKUPS ((COMB_COLUMNS + GATHER_COUNT) / GATHER_COUNT * GATHER_COUNT)

// The entries to add, in order: the remainder, then the columns from the last down.
static inline void comb_recode(LaneBytes *index, LaneBytes *sign, const Scalar k[FE_LANES]) {
  static const uint64_t one[] = {1};
  LaneBytes signs[COMB_POSITIONS + 1];
  tnaf_recode_scalars(signs, k, (DigitSet){2, one}, COMB_POSITIONS, COMB_TOP_WIDTH);

  const LaneWord remainder = lanes_from_bytes(signs[COMB_POSITIONS]);
  lanes_to_bytes(sign[0], remainder);
  lanes_to_bytes(index[0], (1 << (COMB_TEETH - 1)) + (remainder & (uint64_t)DIGIT_INDEX));
  KEEP_ROLLED for (int i = 1; i <= COMB_COLUMNS; i++) {
    LaneBytes *column = &signs[COMB_COLUMNS - i];
    const LaneWord last = lanes_from_bytes(column[(COMB_TEETH - 1) * COMB_COLUMNS]);
    LaneWord bits = {0};
    UNROLL for (int tooth = 0; tooth < COMB_TEETH - 1; tooth++) {
      bits |= (lanes_from_bytes(column[tooth * COMB_COLUMNS]) ^ last) >> 7 << tooth;
    }
    lanes_to_bytes(sign[i], last);
    lanes_to_bytes(index[i], bits);
  }
}

// r = k·G in constant time, for k in [0, n-1].
NEVER_INLINE void comb_mul(Mu4 *r, const Scalar k[FE_LANES]) {
  LaneBytes index[COMB_LOOKUPS] = {0};
  LaneBytes sign[COMB_LOOKUPS] = {0};
  comb_recode(index, sign, k);

  Fe x[GATHER_COUNT];
  Fe y[GATHER_COUNT];
  KEEP_ROLLED for (int i = 0; i <= COMB_COLUMNS; i++) {
    if (i % GATHER_COUNT == 0) {
      fe_gather(x, COMB_X, COMB_GROUPS, &index[i]);
      fe_gather(y, COMB_Y, COMB_GROUPS, &index[i]);
    }
    Mu4 entry;
    mu4_from_coordinates(&entry, &x[i % GATHER_COUNT], &y[i % GATHER_COUNT]);
    mu4_apply_sign(&entry, lanes_from_bytes(sign[i]));
    if (i == 0) {
      *r = entry;
    } else {
      mu4_frobenius(r, r, 1);
      mu4_add_mixed(r, r, &entry);
    }
  }
}

#endif
