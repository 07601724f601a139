// Keys and key exchange in batches, as abi.h declares them, for a `count` that is a multiple of
// FE_LANES. A group is the exchanges that run side by side, and the groups share their inversions.
// No zero enters one: a refused key is replaced, so it cannot affect the others.
#ifndef BC_BATCH_H
#define BC_BATCH_H

#include "curve/curve.h"
#include "curve/sec1.h"
#include "secret_key.h"

enum { MAX_GROUPS = BC_MAX_BATCH / FE_LANES };
_Static_assert(BC_MAX_BATCH % FE_LANES == 0, "a full batch is whole groups");

static inline void batch_public_keys(BcExchange *exchanges, size_t count, bool compressed) {
  const size_t groups = count / FE_LANES;
  Mask key_ok[BC_MAX_BATCH];
  Projective products[MAX_GROUPS];
  Fe denominators[MAX_GROUPS] = {0};
  Fe inverses[MAX_GROUPS];
  KEEP_ROLLED for (size_t group = 0; group < groups; group++) {
    Scalar k[FE_LANES];
    UNROLL for (size_t lane = 0, i = group * FE_LANES; lane < FE_LANES; lane++, i++) {
      key_ok[i] = read_secret_key(&k[lane], exchanges[i].secret_key);
    }
    curve_mul_base(&products[group], k);
    denominators[group] = products[group].denominator;
  }
  fe_invert_all(inverses, denominators, groups);

  KEEP_ROLLED for (size_t group = 0; group < groups; group++) {
    Affine point;
    Fe slope;
    uint8_t *out[FE_LANES];
    UNROLL for (size_t lane = 0; lane < FE_LANES; lane++) {
      out[lane] = exchanges[group * FE_LANES + lane].public_key;
    }
    affine_from_inverse(&point, &slope, &products[group], &inverses[group]);
    sec1_write(out, &point, &slope, compressed);
  }
  KEEP_ROLLED for (size_t i = 0; i < count; i++) {
    exchanges[i].status = conclude(key_ok[i], BC_OK, BC_SECRET_OUT_OF_RANGE,
                                   exchanges[i].public_key, sec1_length(compressed));
  }
}

// Every lane is then of order n, since a refused one takes the generator.
NEVER_INLINE void decode_peers_vartime(ParsedPoint *peers, const BcExchange *exchanges,
                                       size_t groups) {
  Fe divisors[MAX_GROUPS] = {0};
  Fe inverses[MAX_GROUPS];
  KEEP_ROLLED for (size_t group = 0; group < groups; group++) {
    EncodedPoint keys[FE_LANES];
    UNROLL for (size_t lane = 0, i = group * FE_LANES; lane < FE_LANES; lane++, i++) {
      keys[lane] = (EncodedPoint){exchanges[i].public_key, exchanges[i].public_key_length};
    }
    sec1_parse_vartime(&peers[group], &divisors[group], keys);
  }
  fe_invert_all(inverses, divisors, groups);
  KEEP_ROLLED for (size_t group = 0; group < groups; group++) {
    Affine *point = &peers[group].point;
    Affine generator;
    sec1_finish_vartime(&peers[group], &inverses[group]);
    const LaneMask accepted = lanes_if_equal(peers[group].status, BC_OK);
    affine_set_generator(&generator);
    fe_select(&point->x, accepted, &point->x, &generator.x);
    fe_select(&point->y, accepted, &point->y, &generator.y);
  }
}

static inline void batch_shared_secrets(BcExchange *exchanges, size_t count, bool cofactor) {
  const size_t groups = count / FE_LANES;
  Mask key_ok[BC_MAX_BATCH];
  ParsedPoint peers[MAX_GROUPS];
  Fe numerators[MAX_GROUPS];
  Fe denominators[MAX_GROUPS] = {0};
  Fe inverses[MAX_GROUPS];
  decode_peers_vartime(peers, exchanges, groups);
  KEEP_ROLLED for (size_t group = 0; group < groups; group++) {
    Scalar k[FE_LANES];
    UNROLL for (size_t lane = 0, i = group * FE_LANES; lane < FE_LANES; lane++, i++) {
      key_ok[i] = read_exchange_key(&k[lane], exchanges[i].secret_key, cofactor);
    }
    curve_mul_x(&numerators[group], &denominators[group], k, &peers[group].point);
  }
  fe_invert_all(inverses, denominators, groups);

  KEEP_ROLLED for (size_t group = 0; group < groups; group++) {
    uint8_t secrets[FE_LANES * FIELD_BYTES];
    fe_mul(&numerators[group], &numerators[group], &inverses[group]);
    fe_to_bytes(secrets, &numerators[group]);
    UNROLL for (size_t lane = 0, i = group * FE_LANES; lane < FE_LANES; lane++, i++) {
      uint8_t *out = exchanges[i].shared_secret;
      const BcStatus peer_status = (BcStatus)lanes_get(peers[group].status, lane);
      __builtin_memcpy(out, secrets + lane * FIELD_BYTES, FIELD_BYTES);
      exchanges[i].status =
          conclude(key_ok[i], peer_status, BC_SECRET_OUT_OF_RANGE, out, FIELD_BYTES);
    }
  }
}

#endif
