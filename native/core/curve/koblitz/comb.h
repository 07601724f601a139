// Multiples of the generator, by a signed comb in τ (after Hamburg, ePrint 2012/309).
//
// The regular recoding of width 2 writes 2k as Σ s_i·τ^i, with a sign s_i for each of t·d powers,
// for t teeth and d columns. Column j is Σ s_(j+id)·τ^(id)·G/2 over the teeth i, so the whole takes
// d - 1 mixed additions and Frobenius maps. The table has the columns whose last sign is +, with
// bit i of the index set for each minus.
#ifndef BC_KOBLITZ_COMB_H
#define BC_KOBLITZ_COMB_H

#include "curve/mu4.h"
#include "koblitz_tables.h"

#define COMB_POSITIONS (COMB_TEETH * COMB_COLUMNS)
#define COMB_LOOKUPS ((COMB_COLUMNS + GATHER_COUNT - 1) / GATHER_COUNT * GATHER_COUNT)

// Modulo 2, every such sum is c = Σ τ^i, which is 1 or 1 + τ. So r = 2(k - c/2) + c, reduced before
// it is doubled; COMB_OFFSET is -c/2 mod n.
static inline void comb_reduce(TauInteger *r, const Scalar *k) {
  Scalar shifted;
  scalar_add(&shifted, k, &COMB_OFFSET);
  tau_reduce(r, &shifted);
  KEEP_ROLLED for (int i = 0; i < 2; i++) {
    limbs_add(r->part[i], r->part[i], r->part[i], TAU_LIMBS);
  }
  r->part[0][0] |= 1;
  r->part[1][0] |= COMB_POSITIONS % 2 == 0;
}

// The entries to add, from the last column down.
static inline void comb_recode(LaneBytes *index, LaneBytes *sign, const Scalar k[FE_LANES]) {
  static const uint64_t one[] = {1};
  TauInteger reduced[FE_LANES];
  LaneBytes signs[COMB_POSITIONS];
  KEEP_ROLLED for (size_t lane = 0; lane < FE_LANES; lane++) {
    comb_reduce(&reduced[lane], &k[lane]);
  }
  tnaf_recode_regular(signs, reduced, (DigitSet){2, one}, COMB_POSITIONS - 1);

  KEEP_ROLLED for (int i = 0; i < COMB_COLUMNS; i++) {
    LaneBytes *column = &signs[COMB_COLUMNS - 1 - i];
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
  KEEP_ROLLED for (int i = 0; i < COMB_COLUMNS; i++) {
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
