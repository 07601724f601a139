// Keys and key exchange one at a time, as abi.h declares them. Branches here follow only the public
// key's status. Secrets left on the stack are the binding's to wipe.
//
// No entry point is inlined: the dispatcher would carry its frame into every other operation, past
// the bounds in unit.c.
#ifndef BC_ECDH_H
#define BC_ECDH_H

#include "curve/curve.h"
#include "curve/sec1.h"
#include "secret_key.h"

NEVER_INLINE BcStatus ecdh_check_secret_key(const uint8_t *secret_key) {
  Scalar k;
  return conclude(read_secret_key(&k, secret_key), BC_OK, BC_SECRET_OUT_OF_RANGE, NULL, 0);
}

NEVER_INLINE BcStatus ecdh_public_key(uint8_t *out, const uint8_t *secret_key, bool compressed) {
  Scalar k;
  Projective product;
  const Mask key_ok = read_secret_key(&k, secret_key);
  curve_mul_base(&product, &k);
  sec1_encode_projective(out, &product, compressed);
  return conclude(key_ok, BC_OK, BC_SECRET_OUT_OF_RANGE, out, sec1_length(compressed));
}

NEVER_INLINE BcStatus ecdh_convert_public_key(uint8_t *out, const uint8_t *key, size_t key_length,
                                              bool compressed) {
  Affine p;
  const BcStatus status = sec1_decode_vartime(&p, key, key_length);
  if (status == BC_OK) {
    sec1_encode_vartime(out, &p, compressed);
  }
  return conclude_vartime(status, out, sec1_length(compressed));
}

NEVER_INLINE BcStatus ecdh_shared_secret(uint8_t *out, const uint8_t *secret_key,
                                         const uint8_t *public_key, size_t public_key_length,
                                         bool cofactor) {
  Scalar k;
  Affine peer;
  const Mask key_ok = read_exchange_key(&k, secret_key, cofactor);
  const BcStatus peer_status = sec1_decode_vartime(&peer, public_key, public_key_length);
  if (peer_status == BC_OK) {
    Fe x;
    Fe denominator;
    curve_mul_x(&x, &denominator, &k, &peer);
    fe_invert(&denominator, &denominator);
    fe_mul(&x, &x, &denominator);
    fe_to_bytes(out, &x);
  }
  return conclude(key_ok, peer_status, BC_SECRET_OUT_OF_RANGE, out, FIELD_BYTES);
}

#endif
