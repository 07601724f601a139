// Reduction modulo z^m + r(z), where r has the two or four terms z^FIELD_TERMS[i], lowest first.
//
// Every position and length here is known when compiling, so the loops unroll into the shifts that
// suit each field. `stride` is how many words of one polynomial a Vec holds: CHUNK_WORDS as
// elements are stored, or 1 when they are sliced.
#ifndef BC_GF2M_REDUCE_H
#define BC_GF2M_REDUCE_H

#include "field/gf2m/arch_contract.h"
#include "gf2m_params.h"

#define PRODUCT_BITS (2 * FIELD_BITS - 1)

// Loops run over this many Vecs and skip the spare ones: compilers only unroll plain bounds.
#define MAX_VECS (FIELD_WORDS + 1)

// A read-only polynomial. Its Vecs are zero from bit `length` up.
typedef struct {
  const Vec *vec;
  int length;
  int stride;
} Bits;

ALWAYS_INLINE Vec bits_vec(Bits a, int index) {
  return index >= 0 && 64 * a.stride * index < a.length ? a.vec[index] : VEC_ZERO;
}

ALWAYS_INLINE Vec bits_from_word(Bits a, int word) {
#if CHUNK_WORDS == 2
  if (word % a.stride != 0) {
    return vec_straddle(bits_vec(a, (word - 1) / 2), bits_vec(a, (word + 1) / 2));
  }
#endif
  return bits_vec(a, word / a.stride);
}

#ifndef HAS_VEC_FUNNEL
// Word by word, the 64 bits of (low, high) from bit `bits` up.
ALWAYS_INLINE Vec vec_funnel(Vec low, Vec high, int bits) {
  return low >> bits ^ high << (64 - bits);
}
#endif

// Vec `index` of a·z^shift, rounded down if the shift is negative.
ALWAYS_INLINE Vec bits_shifted(Bits a, int shift, int index) {
  const int position = 64 * a.stride * index - shift;
  const int bit = position & 63;
  const int word = (position - bit) / 64;
  if (position >= a.length || position <= -64 * a.stride) {
    return VEC_ZERO;
  }
  if (bit == 0) {
    return bits_from_word(a, word);
  }
  if (64 * (word + 1) >= a.length) {
    return bits_from_word(a, word) >> bit;
  }
  if (word <= -a.stride) {
    return bits_from_word(a, word + 1) << (64 - bit);
  }
  return vec_funnel(bits_from_word(a, word), bits_from_word(a, word + 1), bit);
}

ALWAYS_INLINE uint64_t low_bits_mask(int count) {
  return count >= 64 ? ~UINT64_C(0) : count <= 0 ? 0 : (UINT64_C(1) << count) - 1;
}

// Clears whatever Vec `index` of a polynomial holds from bit `length` up.
ALWAYS_INLINE Vec vec_truncate(Vec v, int length, int stride, int index) {
  Vec mask;
#if VEC_WORDS == 1
  mask = low_bits_mask(length - 64 * stride * index);
#else
  UNROLL for (int i = 0; i < VEC_WORDS; i++) {
    mask[i] = low_bits_mask(length - 64 * (stride * index + i % stride));
  }
#endif
  return v & mask;
}

// NOLINTBEGIN(bugprone-macro-parentheses): i is the name that the loop declares.
#define FOR_EACH_VEC(i, length, stride)                                                            \
  UNROLL for (int i = 0; i < MAX_VECS; i++) if (64 * (stride) * i < (length))
// NOLINTEND(bugprone-macro-parentheses)

// r = c mod (z^m + r(z)), for c of at most PRODUCT_BITS. r does not alias c.
ALWAYS_INLINE void poly_reduce(Vec *r, Bits c) {
  // The quotient q satisfies q = c/z^m + q·r(z)/z^m, rounding down. Each round of that settles
  // another m - deg r of its bits, from the top; only sect239k1 needs a second.
  Vec high[MAX_VECS];
  Vec quotient[MAX_VECS];
  const Bits q = {quotient, c.length - FIELD_BITS, c.stride};
  FOR_EACH_VEC(i, q.length, c.stride) { quotient[i] = high[i] = bits_shifted(c, -FIELD_BITS, i); }
  UNROLL for (int round = 1; round <= FIELD_REDUCTION_ROUNDS; round++) {
    FOR_EACH_VEC(i, q.length, c.stride) {
      Vec sum = high[i];
      UNROLL for (int t = 1; t < FIELD_TERM_COUNT; t++) {
        sum ^= bits_shifted(q, FIELD_TERMS[t] - FIELD_BITS, i);
      }
      quotient[i] = sum;
    }
  }

#if FIELD_TERMS_FACTOR
  // r(z) = (1 + z^j)(1 + z^k) takes two shifts in place of three.
  Vec partial[MAX_VECS];
  const Bits p = {partial, q.length + FIELD_TERMS[1], c.stride};
  FOR_EACH_VEC(i, p.length, c.stride) {
    partial[i] = bits_vec(q, i) ^ bits_shifted(q, FIELD_TERMS[1], i);
  }
#endif
  FOR_EACH_VEC(i, FIELD_BITS, c.stride) {
    Vec sum = c.vec[i];
#if FIELD_TERMS_FACTOR
    sum ^= bits_vec(p, i) ^ bits_shifted(p, FIELD_TERMS[2], i);
#else
    UNROLL for (int t = 0; t < FIELD_TERM_COUNT; t++) { sum ^= bits_shifted(q, FIELD_TERMS[t], i); }
#endif
    r[i] = vec_truncate(sum, FIELD_BITS, c.stride, i);
  }
}

#endif
