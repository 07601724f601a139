// SHA-256's compression by the SHA extensions, which every CPU with VPCLMULQDQ has.
#ifndef BC_X86_SHA256_H
#define BC_X86_SHA256_H

#include "ct.h"
#include <immintrin.h>

ALWAYS_INLINE __m128i load_four(const void *words) { return _mm_loadu_si128(words); }

ALWAYS_INLINE __m128i reverse_four(__m128i words) { return _mm_shuffle_epi32(words, 0x1b); }

ALWAYS_INLINE void sha256_rounds(uint32_t *chain, const uint8_t *block, const uint32_t *constants) {
  // The instructions keep the state in these two groups, each named from its highest word.
  const __m128i abcd = reverse_four(load_four(chain));
  const __m128i efgh = reverse_four(load_four(chain + 4));
  __m128i abef = _mm_unpackhi_epi64(efgh, abcd);
  __m128i cdgh = _mm_unpacklo_epi64(efgh, abcd);

  const __m128i big_endian = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
  __m128i schedule[4]; // the last sixteen words
  UNROLL for (size_t i = 0; i < 16; i++) {
    __m128i *words = &schedule[i % 4];
    if (i < 4) {
      *words = _mm_shuffle_epi8(load_four(block + 16 * i), big_endian);
    } else {
      const __m128i latest = schedule[(i + 3) % 4];
      const __m128i seven_back = _mm_alignr_epi8(latest, schedule[(i + 2) % 4], 4);
      const __m128i oldest = _mm_sha256msg1_epu32(*words, schedule[(i + 1) % 4]);
      *words = _mm_sha256msg2_epu32(_mm_add_epi32(oldest, seven_back), latest);
    }
    // Two rounds turn abef into the next cdgh, so the two names swap, and then swap back.
    const __m128i terms = _mm_add_epi32(*words, load_four(constants + 4 * i));
    cdgh = _mm_sha256rnds2_epu32(cdgh, abef, terms);
    abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(terms, terms));
  }

  const __m128i first = _mm_add_epi32(abcd, _mm_unpackhi_epi64(cdgh, abef));
  const __m128i second = _mm_add_epi32(efgh, _mm_unpacklo_epi64(cdgh, abef));
  _mm_storeu_si128((__m128i *)chain, reverse_four(first));
  _mm_storeu_si128((__m128i *)(chain + 4), reverse_four(second));
}

#endif
