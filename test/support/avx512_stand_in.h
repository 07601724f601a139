// Lets native/arch/avx512 run on any CPU with AVX2 and PCLMULQDQ. The compiler splits the backend's
// C operators by itself, and each intrinsic beyond AVX2 becomes what Intel's manual defines it as:
// mostly its 128-bit form on each chunk. Give it to the compiler with -include.
#ifndef BC_AVX512_STAND_IN_H
#define BC_AVX512_STAND_IN_H

#define BC_VOLATILE_BARRIER // no register holds 512 bits

#include "ct.h"
#include <immintrin.h>

// `operation` is an expression in the chunks x and y.
#define BY_CHUNKS(Type, a, b, operation)                                                           \
  __extension__({                                                                                  \
    union {                                                                                        \
      Type whole;                                                                                  \
      __m128i chunk[sizeof(Type) / 16];                                                            \
    } left = {a}, right = {b};                                                                     \
    for (size_t chunk = 0; chunk < sizeof(Type) / 16; chunk++) {                                   \
      const __m128i x = left.chunk[chunk], y __attribute__((unused)) = right.chunk[chunk];         \
      left.chunk[chunk] = operation;                                                               \
    }                                                                                              \
    left.whole;                                                                                    \
  })

// Bit i of each byte is the parity of that byte under byte 7 - i of its word of the matrix.
NEVER_INLINE __m128i affine_bytes(__m128i bytes, __m128i matrix) {
  const __m128i word_starts = _mm_set_epi64x(0x0808080808080808, 0);
  __m128i result = _mm_setzero_si128();
  UNROLL for (int i = 0; i < 8; i++) {
    __m128i parity = bytes & _mm_shuffle_epi8(matrix, word_starts | _mm_set1_epi8((char)(7 - i)));
    parity ^= _mm_srli_epi64(parity, 4);
    parity ^= _mm_srli_epi64(parity, 2);
    parity ^= _mm_srli_epi64(parity, 1);
    result |= _mm_slli_epi64(parity & _mm_set1_epi8(1), i);
  }
  return result;
}

// Byte i of each word is the eight bits that start where byte i of `starts` says, wrapping round.
NEVER_INLINE __m128i multishift_bytes(__m128i starts, __m128i words) {
  __m128i result = _mm_setzero_si128();
  UNROLL for (int i = 0; i < 8; i++) {
    const __m128i start = _mm_srli_epi64(starts, 8 * i) & 63;
    const __m128i rotated = _mm_srlv_epi64(words, start) | _mm_sllv_epi64(words, 64 - start);
    result |= _mm_slli_epi64(rotated & 0xff, 8 * i);
  }
  return result;
}

// Each 32-bit index names an element of the `count` registers in `table`, and is replaced by it.
NEVER_INLINE void permute_elements(__m256i *indices, const __m256i *table, int count) {
  for (int i = 0; i < count / 2; i++) {
    const __m256i source = _mm256_srli_epi32(indices[i], 3) & _mm256_set1_epi32(count - 1);
    __m256i found = _mm256_setzero_si256();
    for (int j = 0; j < count; j++) {
      found |= _mm256_permutevar8x32_epi32(table[j], indices[i]) &
               _mm256_cmpeq_epi32(source, _mm256_set1_epi32(j));
    }
    indices[i] = found;
  }
}

#define PERMUTE_TWO(Type, a, indices, b)                                                           \
  __extension__({                                                                                  \
    const Type table[2] = {a, b};                                                                  \
    Type found = indices;                                                                          \
    permute_elements((__m256i *)&found, (const __m256i *)table, sizeof(Type) / 16);                \
    found;                                                                                         \
  })

// The indices of the two halves of word i.
#define HALVES_OF(i) (((i) & 15) << 1 | ((i) & 15) << 33 | INT64_C(1) << 32)

// For counts from 1 to 63.
#define FUNNEL(Words, low, high, count) ((Words)(low) >> (count) | (Words)(high) << (64 - (count)))

#undef _mm256_clmulepi64_epi128
#undef _mm256_gf2p8affine_epi64_epi8
#undef _mm512_alignr_epi8
#undef _mm512_bslli_epi128
#undef _mm512_bsrli_epi128
#undef _mm512_clmulepi64_epi128
#undef _mm512_gf2p8affine_epi64_epi8

#define _mm256_clmulepi64_epi128(a, b, i) BY_CHUNKS(__m256i, a, b, _mm_clmulepi64_si128(x, y, i))
#define _mm256_gf2p8affine_epi64_epi8(a, b, zero) BY_CHUNKS(__m256i, a, b, affine_bytes(x, y))
#define _mm256_multishift_epi64_epi8(a, b) BY_CHUNKS(__m256i, a, b, multishift_bytes(x, y))
#define _mm256_permutex2var_epi32(a, i, b) PERMUTE_TWO(__m256i, a, i, b)
#define _mm256_shrdv_epi64(a, b, n) FUNNEL(__v4du, a, b, (__v4du)(n))
#define _mm512_alignr_epi8(a, b, n) BY_CHUNKS(__m512i, a, b, _mm_alignr_epi8(x, y, n))
#define _mm512_broadcast_i32x4(each) BY_CHUNKS(__m512i, (__m512i){0}, (__m512i){0}, x ^ (each))
#define _mm512_bslli_epi128(a, n) BY_CHUNKS(__m512i, a, a, _mm_bslli_si128(x, n))
#define _mm512_bsrli_epi128(a, n) BY_CHUNKS(__m512i, a, a, _mm_bsrli_si128(x, n))
#define _mm512_clmulepi64_epi128(a, b, i) BY_CHUNKS(__m512i, a, b, _mm_clmulepi64_si128(x, y, i))
#define _mm512_gf2p8affine_epi64_epi8(a, b, zero) BY_CHUNKS(__m512i, a, b, affine_bytes(x, y))
#define _mm512_multishift_epi64_epi8(a, b) BY_CHUNKS(__m512i, a, b, multishift_bytes(x, y))
#define _mm512_permutex2var_epi64(a, i, b) PERMUTE_TWO(__m512i, a, HALVES_OF(i), b)
#define _mm512_shrdv_epi64(a, b, n) FUNNEL(__v8du, a, b, (__v8du)(n))
#define _mm512_shuffle_epi8(a, b) BY_CHUNKS(__m512i, a, b, _mm_shuffle_epi8(x, y))
#define _mm512_unpackhi_epi64(a, b) BY_CHUNKS(__m512i, a, b, _mm_unpackhi_epi64(x, y))
#define _mm512_unpackhi_epi8(a, b) BY_CHUNKS(__m512i, a, b, _mm_unpackhi_epi8(x, y))
#define _mm512_unpacklo_epi64(a, b) BY_CHUNKS(__m512i, a, b, _mm_unpacklo_epi64(x, y))
#define _mm512_unpacklo_epi8(a, b) BY_CHUNKS(__m512i, a, b, _mm_unpacklo_epi8(x, y))

#endif
