// Points as bytes (SEC 1, sections 2.3.3 and 2.3.4). What is decoded is public.
//
// Decoding is in two steps, so that a batch can share the inversion that comes between them. Each
// lane has its own key, form and status.
#ifndef BC_SEC1_H
#define BC_SEC1_H

#include "abi.h"
#include "curve/validate.h"

enum {
  SEC1_INFINITY = 0,
  SEC1_COMPRESSED = 2, // plus the last bit of y/x
  SEC1_UNCOMPRESSED = 4,
  SEC1_HYBRID = 6, // plus the last bit of y/x; not defined for gls254
  SEC1_COMPRESSED_BYTES = 1 + FIELD_BYTES,
  SEC1_UNCOMPRESSED_BYTES = 1 + 2 * FIELD_BYTES,
};

static inline size_t sec1_length(bool compressed) {
  return compressed ? SEC1_COMPRESSED_BYTES : SEC1_UNCOMPRESSED_BYTES;
}

// Writes each lane to its own `out`. Only the compressed form reads the slope y/x.
NEVER_INLINE void sec1_write(uint8_t *const out[FE_LANES], const Affine *p, const Fe *slope,
                             bool compressed) {
  const LaneWord prefix =
      compressed ? SEC1_COMPRESSED | fe_last_bit(slope) : lanes_repeat(SEC1_UNCOMPRESSED);
  const size_t coordinates = compressed ? 1 : 2;
  KEEP_ROLLED for (size_t i = 0; i < coordinates; i++) {
    uint8_t coordinate[FE_LANES * FIELD_BYTES];
    fe_to_bytes(coordinate, i == 0 ? &p->x : &p->y);
    for (size_t lane = 0; lane < FE_LANES; lane++) {
      out[lane][0] = (uint8_t)lanes_get(prefix, lane);
      __builtin_memcpy(out[lane] + 1 + i * FIELD_BYTES, coordinate + lane * FIELD_BYTES,
                       FIELD_BYTES);
    }
  }
}

typedef struct {
  const uint8_t *bytes;
  size_t length;
} EncodedPoint;

// Coordinates that were not given are zero.
typedef struct {
  Affine point;
  LaneWord prefix;
  LaneWord status; // a BcStatus
} ParsedPoint;

// A lane keeps its first fault.
static inline void sec1_refuse(ParsedPoint *parsed, LaneMask faulty, BcStatus fault) {
  parsed->status |= lanes_if_equal(parsed->status, BC_OK) & faulty & (uint64_t)fault;
}

static inline BcStatus sec1_check_form_vartime(EncodedPoint key) {
  if (key.length == 1 && key.bytes[0] == SEC1_INFINITY) {
    return BC_PUBLIC_INFINITY;
  }
  if (key.length != SEC1_COMPRESSED_BYTES && key.length != SEC1_UNCOMPRESSED_BYTES) {
    return BC_PUBLIC_LENGTH;
  }
  const bool compressed = (key.bytes[0] & ~1) == SEC1_COMPRESSED;
  const bool hybrid = !CURVE_IS_GLS && (key.bytes[0] & ~1) == SEC1_HYBRID;
  if (!compressed && !hybrid && key.bytes[0] != SEC1_UNCOMPRESSED) {
    return BC_PUBLIC_PREFIX;
  }
  return key.length == sec1_length(compressed) ? BC_OK : BC_PUBLIC_LENGTH;
}

// `divisor` is what sec1_finish_vartime needs the inverse of: x, or 1 in place of 0.
NEVER_INLINE void sec1_parse_vartime(ParsedPoint *r, Fe *divisor,
                                     const EncodedPoint keys[FE_LANES]) {
  uint8_t coordinates[2][FE_LANES * FIELD_BYTES] = {0};
  r->prefix = r->status = lanes_repeat(0);
  for (size_t lane = 0; lane < FE_LANES; lane++) {
    const EncodedPoint key = keys[lane];
    const BcStatus status = sec1_check_form_vartime(key);
    lanes_set(&r->status, lane, status);
    if (status == BC_OK) {
      lanes_set(&r->prefix, lane, key.bytes[0]);
      for (size_t i = 0; 1 + i * FIELD_BYTES < key.length; i++) {
        __builtin_memcpy(coordinates[i] + lane * FIELD_BYTES, key.bytes + 1 + i * FIELD_BYTES,
                         FIELD_BYTES);
      }
    }
  }
  KEEP_ROLLED for (size_t i = 0; i < 2; i++) {
    const LaneMask in_range =
        fe_from_bytes_vartime(i == 0 ? &r->point.x : &r->point.y, coordinates[i]);
    sec1_refuse(r, ~in_range, BC_PUBLIC_OUT_OF_RANGE);
  }
  fe_set_bit(divisor, 1);
  fe_select(divisor, fe_is_zero(&r->point.x), divisor, &r->point.x);
}

// Finds y from z = y/x, which satisfies z² + z = x + a + b/x². Returns the lanes that have such a
// z, as an x on the twist has not.
static inline LaneMask sec1_decompress_vartime(Fe *y, const ParsedPoint *parsed,
                                               const Fe *inverse_x) {
  Fe z;
  Fe t;
  fe_sqr(&z, inverse_x);
#if !CURVE_IS_KOBLITZ
  fe_load(&t, CURVE_B);
  fe_mul(&z, &z, &t);
#endif
  fe_load(&t, CURVE_A);
  fe_add(&z, &z, &t);
  fe_add(&z, &z, &parsed->point.x);
  const LaneMask solvable = ~lanes_if_odd(fe_trace(&z));
  fe_solve_quadratic_vartime(&z, &z);
  fe_set_bit(&t, 1);
  fe_add_masked(&z, lanes_if_odd(fe_last_bit(&z) ^ parsed->prefix), &t);
  fe_mul(y, &z, &parsed->point.x);
  return solvable;
}

// Completes and checks a parsed point. `inverse_x` is not read for the uncompressed form.
NEVER_INLINE void sec1_finish_vartime(ParsedPoint *parsed, const Fe *inverse_x) {
  Affine *p = &parsed->point;
  // The one point with x = 0 has order 2, and no slope.
  const LaneMask zero = fe_is_zero(&p->x);
  const LaneMask compressed = lanes_if_equal(parsed->prefix | 1, SEC1_COMPRESSED | 1);
  Fe t;
#if !CURVE_IS_GLS
  const LaneMask hybrid = lanes_if_equal(parsed->prefix | 1, SEC1_HYBRID | 1) & ~zero;
  if (lanes_any_vartime(hybrid)) {
    fe_mul(&t, &p->y, inverse_x);
    sec1_refuse(parsed, hybrid & lanes_if_odd(fe_last_bit(&t) ^ parsed->prefix),
                BC_PUBLIC_HYBRID_BIT);
  }
#endif
  if (lanes_any_vartime(compressed)) {
    const LaneMask solvable = sec1_decompress_vartime(&t, parsed, inverse_x);
    fe_add_masked(&p->y, compressed, &t);
    sec1_refuse(parsed, compressed & ~solvable & ~zero, BC_PUBLIC_NOT_ON_CURVE);
  }
  if (lanes_any_vartime(~compressed)) {
    sec1_refuse(parsed, ~compressed & ~affine_is_on_curve_vartime(p), BC_PUBLIC_NOT_ON_CURVE);
  }
  sec1_refuse(parsed, zero | ~affine_is_in_subgroup_vartime(p), BC_PUBLIC_NOT_IN_SUBGROUP);
}

#if FE_LANES == 1

// On BC_OK, r has order n.
NEVER_INLINE BcStatus sec1_decode_vartime(Affine *r, const uint8_t *key, size_t length) {
  ParsedPoint parsed;
  Fe inverse_x;
  sec1_parse_vartime(&parsed, &inverse_x, &(EncodedPoint){key, length});
  if (parsed.prefix != SEC1_UNCOMPRESSED) {
    fe_invert_vartime(&inverse_x, &inverse_x);
  }
  sec1_finish_vartime(&parsed, &inverse_x);
  *r = parsed.point;
  return (BcStatus)parsed.status;
}

NEVER_INLINE void sec1_encode_vartime(uint8_t *out, const Affine *p, bool compressed) {
  Fe slope = p->x;
  if (compressed) {
    fe_invert_vartime(&slope, &slope);
    fe_mul(&slope, &slope, &p->y);
  }
  sec1_write(&out, p, &slope, compressed);
}

// For a finite p.
NEVER_INLINE void sec1_encode_projective(uint8_t *out, const Projective *p, bool compressed) {
  Affine point;
  Fe slope;
  affine_and_slope(&point, &slope, p);
  sec1_write(&out, &point, &slope, compressed);
}

#endif
#endif
