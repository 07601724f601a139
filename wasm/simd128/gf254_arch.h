// GF(2^254) on SIMD128.
//
// A product is a0·b + a1·(u·b). Both halves of b meet the planes of a0, and both halves of u·b meet
// those of a1, so that the two halves of the result are made together. A *word* here is a register
// with the same 64 bits of both halves.
#ifndef BC_GF254_ARCH_H
#define BC_GF254_ARCH_H

#define HAS_OWN_GF254_SQR

#include "gf127_planes.h"
#include "shared/gf127/two_halves.h"
#include "word_sum.h"

ALWAYS_INLINE void fe_from_words(Fe *r, V128 low, V128 high) {
  fe_join(r, zip64(low, high, 0), zip64(low, high, 1));
}

// Reduces before it spreads the bits, when there are half as many. With a = l + z^64·(h0 +
// z^32·h1), a² = (l + z^32·(h0 + h1))² + z·(h0 + h1 + z^32·h1)².
ALWAYS_INLINE void gf254_sqr_conjugate(Fe *r, const Fe *a) {
  const V128 high = zip64(a->c0, a->c1, 1);
  const V128 odd = high ^ high >> 32;
  const V128 even = zip64(a->c0, a->c1, 0) ^ odd << 32;
  V128 bytes[2];
  UNROLL for (int i = 0; i < 2; i++) {
    bytes[i] = swizzle(NIBBLE_SQUARES, low_nibbles_of(even >> 4 * i)) ^
               swizzle(NIBBLE_SQUARES << 1, low_nibbles_of(odd >> 4 * i));
  }
  fe_join(r, zip8(bytes[0], bytes[1], 0), zip8(bytes[0], bytes[1], 1));
}

// The planes of an element's low words, of its high words and of their sums, for Karatsuba.
enum { LOW, HIGH, SUM };
typedef struct {
  WordPlanes of[3];
} Factor;

ALWAYS_INLINE void factor_prepare(volatile Factor *f, const Fe *a) {
  // The words of a·z^bits, reduced as in half_mul_power.
  V128 low[4] = {zip64(a->c0, a->c1, 0)};
  V128 high[4] = {zip64(a->c0, a->c1, 1)};
  UNROLL for (int bits = 1; bits < 4; bits++) {
    low[bits] = low[0] << bits ^ double_bytes(high[0] >> (64 - bits));
    high[bits] = high[0] << bits ^ (low[0] ^ high[0]) >> (64 - bits);
  }
  UNROLL for (int j = 0; j < 16; j++) { f->of[LOW].at[j % 8][j / 8] = plane_of(low, j); }
  UNROLL for (int j = 0; j < 16; j++) {
    const V128 plane = plane_of(high, j);
    f->of[HIGH].at[j % 8][j / 8] = plane;
    f->of[SUM].at[j % 8][j / 8] = plane ^ f->of[LOW].at[j % 8][j / 8];
  }
}

// One word of b and of u·b. The strands are the low and high nibbles of c0, then those of c1.
ALWAYS_INLINE Digits digits_of(const Fe *b, int word) {
  const V128 n0 = nibbles_of(b->c0, word);
  const V128 n1 = nibbles_of(b->c1, word);
  return (Digits){{zip16(n0, n1, 0), zip16(n0, n1, 1)},
                  {zip16(n1, n0 ^ n1, 0), zip16(n1, n0 ^ n1, 1)}};
}

// Adds each strand of high nibbles, times z^4, to that of low nibbles. Then reduces as half_reduce.
ALWAYS_INLINE void fe_from_columns(Fe *r, const V128 column[8]) {
  V128 word[4];
  V128 carry = {0};
  UNROLL for (int i = 0; i < 4; i++) {
    V128 strands[2];
    unravel(strands, column[2 * i], column[2 * i + 1], (uint8_t[]){0, 2, 1, 3});
    word[i] = strands[0] ^ strands[1] << 4 ^ carry;
    carry = strands[1] >> 60;
  }
  const V128 folded = word[2] ^ word[3];
  fe_from_words(r, word[0] ^ folded << 1, word[1] ^ folded ^ word[3] << 1 ^ folded >> 63);
}

ALWAYS_INLINE void factor_mul(Fe *r, const Factor *f, const Fe *b) {
  Digits digits = digits_of(b, LOW);
  const Digits high = digits_of(b, HIGH);
  // What waits goes to memory, in place of what the engine would choose to spill.
  volatile Digits later[2];
  UNROLL for (int i = 0; i < 2; i++) {
    later[0].x[i] = high.x[i];
    later[0].y[i] = high.y[i];
    later[1].x[i] = high.x[i] ^ digits.x[i];
    later[1].y[i] = high.y[i] ^ digits.y[i];
  }
  // Unrolled, JavaScriptCore gives its registers to shuffle patterns and takes half as long again.
  volatile V128 part[3][4];
  KEEP_ROLLED for (size_t i = LOW;; i++) {
    word_sum(opaque(part[i]), opaque(&f->of[i]), digits);
    if (i == SUM) {
      break;
    }
    digits = (Digits){{later[i].x[0], later[i].x[1]}, {later[i].y[0], later[i].y[1]}};
  }

  V128 column[8];
  UNROLL for (int i = 0; i < 2; i++) {
    const V128 shared = part[LOW][2 + i] ^ part[HIGH][i];
    column[i] = part[LOW][i];
    column[6 + i] = part[HIGH][2 + i];
    column[2 + i] = shared ^ column[i] ^ part[SUM][i];
    column[4 + i] = shared ^ column[6 + i] ^ part[SUM][2 + i];
  }
  fe_from_columns(r, column);
}

// Without s, one product. This is all one function because a call costs V8 a twentieth of a
// product.
#define HAS_GF254_MUL_BOTH
NEVER_INLINE void gf254_mul_both(Fe *r, Fe *s, const Fe *a, const Fe *b, const Fe *c) {
  Factor factor;
  const Fe second = *c;
  factor_prepare(&factor, a);
  KEEP_ROLLED for (; r != NULL; r = s, s = NULL, b = &second) {
    __asm__("" : "+r"(s)); // or LLVM would peel the loop, and so double the code
    factor_mul(r, &factor, b);
  }
}

ALWAYS_INLINE void gf254_mul(Fe *r, const Fe *a, const Fe *b) { gf254_mul_both(r, NULL, a, b, b); }

// A constant can afford planes for the high nibbles too. So x has the low nibbles and y the high,
// and the strands are the four words of a. The multiples of √b reach into a ninth byte.
NEVER_INLINE void gf254_mul_sqrt_b(Fe *r, const Fe *a) {
  Digits digits;
  UNROLL for (int i = 0; i < 2; i++) {
    const V128 bytes = zip16(zip8(a->c0, a->c1, 0), zip8(a->c0, a->c1, 1), i);
    digits.x[i] = low_nibbles_of(bytes);
    digits.y[i] = low_nibbles_of(bytes >> 4);
  }
  volatile V128 column[4];
  word_sum(column, (const WordPlanes *)SQRT_B_PLANES, digits);
  V128 upper_column[2];
  UNROLL for (int i = 0; i < 2; i++) {
    const volatile V128 *ninth = (const V128 *)SQRT_B_PLANES[8];
    upper_column[i] =
        column[2 + i] ^ swizzle(ninth[0], digits.x[i]) ^ swizzle(ninth[1], digits.y[i]);
  }
  // The lower and the upper word of the products of a's low word and of its high word.
  V128 lower[2];
  V128 upper[2];
  unravel(lower, column[0], column[1], (uint8_t[]){0, 1, 2, 3});
  unravel(upper, upper_column[0], upper_column[1], (uint8_t[]){0, 1, 2, 3});
  fe_from_words(r, lower[0] ^ upper[1] << 1, lower[1] ^ upper[0] ^ upper[1]);
}

#endif
