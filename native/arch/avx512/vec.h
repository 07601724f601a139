// AVX-512 with VPCLMULQDQ and GFNI. Batches fill 512-bit registers. One exchange cannot, and keeps
// to 256 bits, where it gains twice as many registers and a three-way xor.
#ifndef BC_VEC_H
#define BC_VEC_H

#if FE_LANES > 1
#include "vec512.h"
typedef __m512i Register;
typedef uint64_t Cells __attribute__((vector_size(sizeof(Vec))));
#define INTRINSIC(name) _mm512_##name
#define PERMUTE_CELLS _mm512_permutex2var_epi64
#else
#include "shared/x86/vpclmul.h"
typedef __m256i Register;
typedef uint32_t Cells __attribute__((vector_size(sizeof(Vec))));
#define INTRINSIC(name) _mm256_##name
#define PERMUTE_CELLS _mm256_permutex2var_epi32
#endif

ALWAYS_INLINE Register in_each_word(uint64_t word) { return (Register)((Vec){0} ^ word); }

// For each cell of `indices`, the one of a's and b's sixteen that its low four bits name. It
// touches no address.
ALWAYS_INLINE Vec pick_cells(Vec a, Vec b, Vec indices) {
  return (Vec)PERMUTE_CELLS((Register)a, (Register)indices, (Register)b);
}

// Bit i of each byte becomes the parity of that byte under byte 7 - i of the matrix.
ALWAYS_INLINE Vec map_bytes(Vec a, uint64_t matrix) {
  return (Vec)INTRINSIC(gf2p8affine_epi64_epi8)((Register)a, in_each_word(matrix), 0);
}

#define SQUARE_LOW_NIBBLE UINT64_C(0x0100020004000800)
#define SQUARE_HIGH_NIBBLE (SQUARE_LOW_NIBBLE << 4)

// The squares of the low and of the high word of each chunk. GFNI leaves the multiplier free.
ALWAYS_INLINE void vec_spread(Vec *low, Vec *high, Vec a) {
  const Vec low_nibbles = map_bytes(a, SQUARE_LOW_NIBBLE);
  const Vec high_nibbles = map_bytes(a, SQUARE_HIGH_NIBBLE);
  *low = zip8(low_nibbles, high_nibbles, 0);
  *high = zip8(low_nibbles, high_nibbles, 1);
}

#endif
