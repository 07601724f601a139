// What a backend's gf2m_arch.h gives GF(2^m).
//
// It defines two types on which ^, &, << and >> act word by word: a Chunk of CHUNK_WORDS 64-bit
// words, the unit in which polynomials are stored, and a Vec of VEC_WORDS, which is a register. A
// Vec of two chunks works on two polynomials at once, and what follows acts on each chunk alone.
// Polynomials have at most FIELD_BITS bits.
#ifndef BC_GF2M_ARCH_CONTRACT_H
#define BC_GF2M_ARCH_CONTRACT_H

#include "contract.h"
#include "arch/lanes.h"
#include "gf2m_arch.h"

// A backend sets this if its Factor is costly to make (field.h).
#ifndef FE_PREPARES_FACTORS
#define FE_PREPARES_FACTORS 0
#endif

_Static_assert(CHUNK_WORDS == 1 || CHUNK_WORDS == 2, "a chunk is one word or two");
_Static_assert(sizeof(Chunk) == 8 * CHUNK_WORDS && sizeof(Vec) == 8 * VEC_WORDS, "no padding");
_Static_assert(CHUNK_WORDS == 2 || VEC_WORDS == 1, "a vector register has chunks of two words");
_Static_assert(VEC_CHUNKS <= 2 || FE_LANES > 1, "one exchange takes its products in pairs at most");

CONTRACT_BEGIN

#if FE_LANES == 1
// A Factor is a polynomial, with whatever makes products by it cheaper.
static void factor_prepare(Factor *f, const Vec *a);

// c[2 * FE_CHUNKS] = f·b.
static void poly_mul(Vec *c, const Factor *f, const Vec *b);

// c[FE_CHUNKS + 1] = w0·a + w1·b, for words of at most 61 bits. A second chunk takes w2 and w3.
static void poly_mul_words(Vec *c, const uint64_t *w, const Vec *a, const Vec *b);

// c[2] = a².
static void vec_square(Vec *c, Vec a);

// From and to the low chunk. shared/gf2m/shape.h has these for a Vec of one.
static Vec vec_widen(Chunk low);
static Chunk vec_low(Vec v);
#endif

static Vec vec_repeat(Chunk each);

#if CHUNK_WORDS == 2
// (a1, b0), (a0, b0) and (a1, b1).
static Vec vec_straddle(Vec a, Vec b);
static Vec vec_zip_low(Vec a, Vec b);
static Vec vec_zip_high(Vec a, Vec b);

// The bytes of word `half` of a, alternating with those of b.
static Vec zip8(Vec a, Vec b, int half);

// Byte by byte, the table's byte i for i < 16, and zero for i >= 128. It touches no address.
static Vec lookup(Vec table, Vec indices);

// even² + z·odd², word by word: c[0] takes the low words and c[1] the high.
static void vec_interleave(Vec *c, Vec even, Vec odd);
#endif

#if VEC_CHUNKS >= 2
// The carry-less products a0·b0 and a1·b1.
static Vec clmul_low(Vec a, Vec b);
static Vec clmul_high(Vec a, Vec b);
#endif

#if VEC_CHUNKS == 2 && FE_LANES == 1
static Vec vec_join(Chunk low, Chunk high);
static Chunk vec_high(Vec v);

// The low chunk of a and the high chunk of b.
static Vec vec_blend(Vec a, Vec b);

#ifndef VEC_PERMUTE
#error "VEC_PERMUTE(v, a, b, c, d) gives the words (v_a, v_b, v_c, v_d)"
#endif
#endif

CONTRACT_END

#endif
