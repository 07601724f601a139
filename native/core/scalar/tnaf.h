// τ-adic recodings. ts/tools/model/tau.ts derives how long they are from the norm.
//
// Z[τ]/τ^w is Z/2^w, so r0 + r1·τ has a class r0 + r1·TAU_RESIDUE mod 2^w. A digit set of width w
// has one small element for each class 2i + 1 below 2^(w-1); their negatives cover the other odd
// classes. A digit is written as that i, plus DIGIT_NEGATIVE for the negative.
#ifndef BC_TNAF_H
#define BC_TNAF_H

#include "arch/lanes.h"
#include "scalar/tnaf_reduce.h"

enum { DIGIT_NEGATIVE = 0x80, DIGIT_INDEX = 0x3f, DIGIT_ZERO = 0x40, MAX_DIGIT_WIDTH = 7 };

// Four elements to a word, lowest first, each as g + 256·h in signed bytes.
typedef struct {
  int width;
  const uint64_t *elements;
} DigitSet;

// g + h·τ in each lane.
typedef struct {
  LaneInt g, h;
} TauSmall;

// Digits depend only on the low bits, so an integer is held as low + scale·high. Dividing by τ
// touches two small numbers, and the long one is brought up to date every 32 bits or so.
#define TAU_PIECES (2 * TAU_WORDS - 1)
typedef struct {
  TauSmall low;
  TauSmall scale;
  int known_bits; // τ to this power divides `scale`
  TauSmall *high; // TAU_PIECES in base 2^32, the last signed; apart, so the rest stays in registers
} TauStream;

ALWAYS_INLINE LaneInt piece_of(const TauInteger r[FE_LANES], int part, int i) {
  LaneWord pieces = {0};
  for (size_t lane = 0; lane < FE_LANES; lane++) {
    const uint32_t piece = (uint32_t)(r[lane].part[part][32 * i / LIMB_BITS] >> 32 * i % LIMB_BITS);
    lanes_set(&pieces, lane, i == TAU_PIECES ? (uint64_t)(int32_t)piece : piece);
  }
  return (LaneInt)pieces;
}

ALWAYS_INLINE void stream_restart(TauStream *s, TauSmall low) {
  s->low = low;
  s->scale = (TauSmall){.g = (LaneInt)lanes_repeat(UINT64_C(1) << 32)};
  s->known_bits = 32;
}

// The pieces of r above the lowest, which it returns.
static inline TauSmall stream_cut(TauSmall *high, const TauInteger r[FE_LANES]) {
  for (int i = 0; i < TAU_PIECES; i++) {
    high[i] = (TauSmall){piece_of(r, 0, i + 1), piece_of(r, 1, i + 1)};
  }
  return (TauSmall){piece_of(r, 0, 0), piece_of(r, 1, 0)};
}

ALWAYS_INLINE void stream_open(TauStream *s, TauSmall *high, const TauInteger r[FE_LANES]) {
  s->high = high;
  stream_restart(s, stream_cut(high, r));
}

// Splits low + scale·high anew and returns its lowest piece. `scale` has been divided by τ at least
// 32 - MAX_DIGIT_WIDTH times, so its coordinates are below 2^20 and no sum overflows.
NEVER_INLINE TauSmall stream_carry(TauSmall *high, TauSmall low, TauSmall scale) {
  TauSmall carry = low;
  TauSmall *out = &low;
  KEEP_ROLLED for (int i = 0; i < TAU_PIECES; out = &high[i++]) {
    carry.g += high[i].g * scale.g - high[i].h * 2 * scale.h;
    carry.h += high[i].g * scale.h + high[i].h * (scale.g + TAU_MU * scale.h);
    *out = (TauSmall){carry.g & UINT32_MAX, carry.h & UINT32_MAX};
    carry = (TauSmall){carry.g >> 32, carry.h >> 32};
  }
  *out = carry;
  return low;
}

// The class of the integer. Only its low `width` bits are right.
ALWAYS_INLINE LaneWord stream_class(TauStream *s, int width) {
  if (s->known_bits < width) {
    stream_restart(s, stream_carry(s->high, s->low, s->scale));
  }
  return (LaneWord)(s->low.g + s->low.h * (TAU_RESIDUE % (1 << width)));
}

ALWAYS_INLINE TauSmall divided_by_tau(TauSmall a) {
  return (TauSmall){a.h + TAU_MU * (a.g >> 1), -(a.g >> 1)};
}

ALWAYS_INLINE void stream_divide(TauStream *s) {
  s->low = divided_by_tau(s->low);
  s->scale = divided_by_tau(s->scale);
  s->known_bits--;
}

ALWAYS_INLINE LaneWord digit_of_class(LaneWord class, int width) {
  const LaneWord negative = class >> (width - 1) & 1;
  const LaneWord index = (class ^ (0 - negative)) % (1U << (width - 1)) / 2;
  return index | negative << 7;
}

ALWAYS_INLINE LaneMask digit_is_negative(LaneWord digit) { return lanes_if_odd(digit >> 7); }

ALWAYS_INLINE LaneInt signed_byte(LaneWord word, int byte) {
  return (LaneInt)(word << (56 - 8 * byte)) >> 56;
}

// `element` is in the low two bytes, and takes the digit's sign.
ALWAYS_INLINE void stream_subtract_element(TauStream *s, LaneWord element, LaneWord digit) {
  const LaneInt negative = (LaneInt)digit_is_negative(digit);
  s->low.g -= (signed_byte(element, 0) ^ negative) - negative;
  s->low.h -= (signed_byte(element, 1) ^ negative) - negative;
}

// Finds the digit's element by a tree of selections on its index, and subtracts it.
ALWAYS_INLINE void stream_subtract(TauStream *s, DigitSet set, LaneWord digit) {
  enum { MAX_WORDS = 1 << (MAX_DIGIT_WIDTH - 4) };
  LaneWord word[MAX_WORDS];
  UNROLL for (int i = 0; i < MAX_WORDS; i++) {
    word[i] = lanes_repeat(16 * i < 1 << set.width ? set.elements[i] : 0);
  }
  UNROLL for (int bit = MAX_DIGIT_WIDTH - 3; bit >= 0; bit--) {
    if (bit < set.width - 2) {
      const LaneMask upper = lanes_if_odd(digit >> bit);
      const int half = 1 << bit >> 2;
      UNROLL for (int i = 0; i < MAX_WORDS / 2; i++) {
        if (i < half) {
          word[i] = lanes_select(upper, word[i + half], word[i]);
        }
      }
      if (half == 0) {
        word[0] = lanes_select(upper, word[0] >> (16 << bit), word[0]);
      }
    }
  }
  stream_subtract_element(s, word[0], digit);
}

// The same step for the digits ±1, with a shorter chain of dependent operations: of the two ways to
// round g/2, one leaves the quotient odd.
ALWAYS_INLINE LaneWord stream_take_sign(TauStream *s) {
  stream_class(s, 2);
  const LaneInt negative = ~(s->low.g >> 1 ^ s->low.h) & 1;
  const LaneInt half = (s->low.g >> 1) + negative;
  const TauSmall quotient = {s->low.h + TAU_MU * half, -half};
  stream_divide(s);
  s->low = quotient;
  return (LaneWord)negative << 7;
}

// Writes an odd r as Σ digits[i]·τ^((w-1)i) for i up to `steps`, with no digit zero (Oliveira et
// al., SAC 2014, after Joye and Tunstall). Each digit is from the class that leaves the quotient
// odd. The last is what remains.
ALWAYS_INLINE void tnaf_recode_regular(LaneBytes *digits, const TauInteger r[FE_LANES],
                                       DigitSet set, int steps) {
  TauStream s;
  TauSmall high[TAU_PIECES];
  stream_open(&s, high, r);
  KEEP_ROLLED for (int i = 0; i < steps; i++) {
    if (set.width == 2) {
      lanes_to_bytes(digits[i], stream_take_sign(&s));
      continue;
    }
    const LaneWord digit =
        digit_of_class(stream_class(&s, set.width) + (1U << (set.width - 1)), set.width);
    lanes_to_bytes(digits[i], digit);
    stream_subtract(&s, set, digit);
    UNROLL for (int j = 1; j < MAX_DIGIT_WIDTH; j++) {
      if (j < set.width) {
        stream_divide(&s);
      }
    }
  }
  lanes_to_bytes(digits[steps], digit_of_class(stream_class(&s, set.width), set.width));
}

// The same for a scalar in each lane.
ALWAYS_INLINE void tnaf_recode_scalars(LaneBytes *digits, const Scalar k[FE_LANES], DigitSet set,
                                       int steps) {
  TauInteger reduced[FE_LANES];
  KEEP_ROLLED for (size_t lane = 0; lane < FE_LANES; lane++) {
    tau_reduce(&reduced[lane], &k[lane]);
    tau_make_odd(&reduced[lane]);
  }
  tnaf_recode_regular(digits, reduced, set, steps);
}

#if FE_LANES == 1
// The width-w τ-NAF: r = Σ digits[i]·τ^i for i below `length`, most digits being DIGIT_ZERO.
ALWAYS_INLINE void tnaf_recode_vartime(uint8_t *digits, const TauInteger *r, DigitSet set,
                                       int length) {
  TauStream s;
  TauSmall high[TAU_PIECES];
  stream_open(&s, high, r);
  KEEP_ROLLED for (int i = 0; i < length; i++) {
    const uint64_t class = stream_class(&s, set.width);
    digits[i] = DIGIT_ZERO;
    if (class % 2 != 0) {
      digits[i] = (uint8_t)digit_of_class(class, set.width);
      const size_t index = digits[i] & DIGIT_INDEX;
      stream_subtract_element(&s, set.elements[index / 4] >> 16 * (index % 4), digits[i]);
    }
    stream_divide(&s);
  }
}
#endif

#endif
