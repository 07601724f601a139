// Points and scalars as bytes, as abi.h declares them. Protocols are made of these.
#ifndef BC_GROUP_H
#define BC_GROUP_H

#include "curve/curve.h"
#include "curve/sec1.h"
#include "scalar/divsteps.h"
#include "secret_key.h"

NEVER_INLINE BcStatus group_multiply_point(uint8_t *out, const uint8_t *scalar,
                                           const uint8_t *point, size_t point_length,
                                           bool compressed) {
  Scalar k;
  Affine p;
  const Mask scalar_ok = read_secret_key(&k, scalar);
  const BcStatus status = sec1_decode_vartime(&p, point, point_length);
  if (status == BC_OK) {
    Projective product;
    curve_mul(&product, &k, &p);
    sec1_encode_projective(out, &product, compressed);
  }
  return conclude(scalar_ok, status, BC_SECRET_OUT_OF_RANGE, out, sec1_length(compressed));
}

NEVER_INLINE BcStatus group_add_points(uint8_t *out, const uint8_t *p, size_t p_length,
                                       const uint8_t *q, size_t q_length, bool compressed) {
  Affine sum;
  Affine term;
  BcStatus status = sec1_decode_vartime(&sum, p, p_length);
  if (status == BC_OK) {
    status = sec1_decode_vartime(&term, q, q_length);
  }
  if (status == BC_OK && !affine_add_vartime(&sum, &sum, &term)) {
    status = BC_PUBLIC_INFINITY;
  }
  if (status == BC_OK) {
    sec1_encode_vartime(out, &sum, compressed);
  }
  return conclude_vartime(status, out, sec1_length(compressed));
}

// Returns whether the bytes spell an integer in [0, n-1]. Either way r is in that range.
NEVER_INLINE Mask read_operand(Scalar *r, const uint8_t *bytes) {
  const Scalar zero = {{0}};
  Mask in_range = scalar_from_bytes(r, bytes);
  in_range |= limbs_is_zero(r->limb, SCALAR_LIMBS);
  scalar_select(r, in_range, r, &zero);
  return in_range;
}

NEVER_INLINE BcStatus group_combine_scalars(uint8_t *out, const uint8_t *a, const uint8_t *b,
                                            BcScalarOperation operation) {
  Scalar r;
  Scalar other = {{1}};
  Mask ok = operation == BC_SCALAR_INVERT ? read_secret_key(&r, a) : read_operand(&r, a);
  if (operation == BC_SCALAR_INVERT) {
    scalar_divide(&r, &other, &r);
  } else if (operation == BC_SCALAR_NEGATE) {
    scalar_negate(&r, &r);
  } else {
    ok &= read_operand(&other, b);
    if (operation == BC_SCALAR_ADD) {
      scalar_add(&r, &r, &other);
    } else {
      scalar_mul(&r, &r, &other);
    }
  }
  scalar_to_bytes(out, &r);
  return conclude(ok, BC_OK, BC_SECRET_OUT_OF_RANGE, out, SCALAR_BYTES);
}

// Long division, a bit at a time, since n - 1 is even and so has no Montgomery form.
NEVER_INLINE BcStatus group_reduce_scalar(uint8_t *out, const uint8_t *integer, size_t length,
                                          bool as_key) {
  Scalar modulus;
  __builtin_memcpy(modulus.limb, ORDER, sizeof modulus.limb);
  modulus.limb[0] -= as_key; // n is odd, so nothing is borrowed
  Scalar r = {{0}};
  uint64_t any_bit = !as_key;
  KEEP_ROLLED for (size_t bit = 0; bit < 8 * length; bit++) {
    const Scalar next = {{integer[bit / 8] >> (7 - bit % 8) & 1}};
    any_bit |= next.limb[0];
    scalar_add_modulo(&r, &r, &r, modulus.limb);
    scalar_add_modulo(&r, &r, &next, modulus.limb);
  }
  scalar_add(&r, &r, &(Scalar){{as_key}});
  scalar_to_bytes(out, &r);
  return conclude(mask_if_odd(any_bit), BC_OK, BC_SECRET_OUT_OF_RANGE, out, SCALAR_BYTES);
}

#endif
