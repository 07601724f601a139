// What a backend's gf254_arch.h gives GF(2^254): the types Half and Fe, and these functions. Most
// backends write only a half.h, and take the rest from arch/shared/gf127.
//
// A Half is 128 bits in each lane, as two words. Any 128 bits are valid, in and out. A backend
// whose Fe is a single register defines FE_IS_ONE_REGISTER.
#ifndef BC_GF254_ARCH_CONTRACT_H
#define BC_GF254_ARCH_CONTRACT_H

#include "contract.h"
#include "arch/lanes.h"
#include "gf254_constants.h"

#if FE_LANES > 1
#include "shared/gf127/lanes.h"
#else
#include "gf254_arch.h"
#endif

_Static_assert(FIELD_BITS == 254 && FIELD_WORDS == 4, "the kernels are for one field");
_Static_assert(sizeof(Fe) == 32 * FE_LANES, "an Fe has no padding");

CONTRACT_BEGIN

static Half half_make(LaneWord low, LaneWord high);
static LaneWord half_low(Half a);
static Half half_xor(Half a, Half b);
static Half half_and(Half a, Half b);

// Shifts by a word, and within each word by 1 to 63 bits.
static Half half_up(Half a);
static Half half_down(Half a);
static Half half_shift_left(Half a, int bits);
static Half half_shift_right(Half a, int bits);

// In GF(2^127).
static Half half_mul(Half a, Half b);
static Half half_sqr(Half a);

// An element is c0 + c1·u.
static void fe_join(Fe *r, Half c0, Half c1);
static Half fe_c0(const Fe *a);
static Half fe_c1(const Fe *a);

// As field.h describes them.
static void fe_load(Fe *r, const uint64_t *words);
static void fe_add(Fe *r, const Fe *a, const Fe *b);
static void fe_add_masked(Fe *r, LaneMask mask, const Fe *a);
static void fe_mul_u(Fe *r, const Fe *a);
static void fe_conjugate(Fe *r, const Fe *a);

// The kernels behind field.h's functions of the same endings.
static void gf254_mul(Fe *r, const Fe *a, const Fe *b);
static void gf254_mul_sqrt_b(Fe *r, const Fe *a);
static void gf254_sqr_conjugate(Fe *r, const Fe *a);

// A backend that gains by one of these announces it with the macro.
#ifdef HAS_GF254_MUL_PAIR
static void gf254_mul_pair(Fe *r, const Fe *a, const Fe *b, Fe *s, const Fe *c, const Fe *d);
#endif
#ifdef HAS_GF254_MUL_BOTH
static void gf254_mul_both(Fe *r, Fe *s, const Fe *a, const Fe *b, const Fe *c);
#endif
#ifdef HAS_HALF_MAP
static Half half_map(const uint64_t images[128][2], Half a);
#endif

CONTRACT_END

#endif
