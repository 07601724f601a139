// ECDSA (SEC 1, section 4.1), as abi.h declares it. The caller hashes and draws the nonce. Secrets
// left on the stack are the binding's to wipe.
#ifndef BC_ECDSA_H
#define BC_ECDSA_H

#include "curve/curve.h"
#include "curve/sec1.h"
#include "scalar/divsteps.h"
#include "secret_key.h"

_Static_assert(FIELD_WORDS == SCALAR_WORDS, "a Scalar is as wide as a field element");

// The integer that the encoding of x = numerator/denominator spells, modulo n.
static inline void scalar_from_abscissa(Scalar *r, const Fe *numerator, const Fe *denominator) {
  Fe x;
  uint64_t words[FIELD_WORDS];
  fe_invert(&x, denominator);
  fe_mul(&x, &x, numerator);
  fe_store(words, &x);
  __builtin_memcpy(r->limb, words, sizeof words);
  scalar_reduce_small(r);
}

// Whether that is r. A product for each x that r can stand for costs less than the inversion.
static inline bool abscissa_is_vartime(Scalar r, const Fe *numerator, const Fe *denominator) {
  KEEP_ROLLED for (int i = 0; i <= SMALL_QUOTIENT; i++) {
    Fe x;
    uint64_t words[FIELD_WORDS];
    __builtin_memcpy(words, r.limb, sizeof words);
    if (fe_from_words_vartime(&x, words)) {
      fe_mul(&x, &x, denominator);
      fe_add(&x, &x, numerator);
      if (fe_is_zero(&x)) {
        return true;
      }
    }
    limbs_add(r.limb, r.limb, ORDER, SCALAR_LIMBS);
  }
  return false;
}

NEVER_INLINE BcStatus ecdsa_sign(uint8_t *signature, const uint8_t *secret_key,
                                 const uint8_t *digest, const uint8_t *nonce) {
  Scalar d;
  Scalar k;
  const Mask key_ok = read_secret_key(&d, secret_key);
  const Mask nonce_ok = read_secret_key(&k, nonce);

  Projective commitment;
  Scalar r;
  curve_mul_base(&commitment, &k);
  scalar_from_abscissa(&r, &commitment.x, &commitment.denominator);

  // s = (z + r·d)/k. Each term takes a factor 1/R, and the factors cancel.
  Scalar z;
  Scalar s;
  scalar_from_bytes(&z, digest);
  scalar_reduce_montgomery(&z, &z);
  scalar_reduce_montgomery(&k, &k);
  scalar_mul_montgomery(&s, &r, &d);
  scalar_add(&s, &s, &z);
  scalar_divide(&s, &s, &k);

  scalar_to_bytes(signature, &r);
  scalar_to_bytes(signature + SCALAR_BYTES, &s);
  const Mask any_zero = limbs_is_zero(r.limb, SCALAR_LIMBS) | limbs_is_zero(s.limb, SCALAR_LIMBS);
  const BcStatus failure = (BcStatus)select_word(key_ok, BC_NONCE_REJECTED, BC_SECRET_OUT_OF_RANGE);
  return conclude(key_ok & nonce_ok & ~any_zero, BC_OK, failure, signature,
                  2 * (size_t)SCALAR_BYTES);
}

// Every input is public, and the time depends on them.
NEVER_INLINE BcStatus ecdsa_verify(const uint8_t *signature, const uint8_t *digest,
                                   const uint8_t *public_key, size_t public_key_length) {
  Affine q;
  const BcStatus status = sec1_decode_vartime(&q, public_key, public_key_length);
  if (status != BC_OK) {
    return status;
  }
  Scalar r;
  Scalar s;
  if (!scalar_from_bytes(&r, signature) || !scalar_from_bytes(&s, signature + SCALAR_BYTES)) {
    return BC_BAD_SIGNATURE;
  }

  // w = R/s, so that the Montgomery products by w are u1 = z/s and u2 = r/s.
  Scalar w = {{1}};
  Scalar u1;
  Scalar u2;
  scalar_reduce_montgomery(&s, &s);
  scalar_divide(&w, &w, &s);
  scalar_from_bytes(&u1, digest);
  scalar_mul_montgomery(&u1, &u1, &w);
  scalar_mul_montgomery(&u2, &r, &w);

  Fe x;
  Fe denominator;
  curve_mul_double_x_vartime(&x, &denominator, &u1, &u2, &q);
  const bool is_valid = !fe_is_zero(&denominator) && abscissa_is_vartime(r, &x, &denominator);
  return is_valid ? BC_OK : BC_BAD_SIGNATURE;
}

#endif
