// The core's entry points. Include paths choose the curve and the architecture, and -DBC_UNIT names
// the table that it exports. A native build links lanes.c beside it.
#include "abi.h"
#include "batch.h"
#include "ecdh.h"
#include "ecdsa.h"
#include "group.h"
#include "hashing.h"
#include "lanes_unit.h"

#if BATCH_LANES > 1
#define IN_LANES(batch) LANES_OF(BC_UNIT).batch
#else
#define IN_LANES(batch) batch_##batch
#endif

// Whole groups run side by side, and what is left over runs in one lane.
ALWAYS_INLINE void run_batch(Batch *in_lanes, Batch *one_by_one, BcExchange *exchanges,
                             size_t count, bool flag) {
  const size_t left_over = count % BATCH_LANES;
  if (count > left_over) {
    in_lanes(exchanges, count - left_over, flag);
  }
  if (left_over > 0) {
    one_by_one(exchanges + count - left_over, left_over, flag);
  }
}

static void public_keys(BcExchange *exchanges, size_t count, bool compressed) {
  run_batch(IN_LANES(public_keys), batch_public_keys, exchanges, count, compressed);
}

static void shared_secrets(BcExchange *exchanges, size_t count, bool cofactor) {
  run_batch(IN_LANES(shared_secrets), batch_shared_secrets, exchanges, count, cofactor);
}

// Bounds with room to spare, which test/evidence/ct checks against the deepest byte that each build
// writes. A multiplication's table and temporaries grow with the lanes.
#if CURVE_IS_GLS
#define STACK_BYTES(lanes) (2048 + 192 * sizeof(Fe) * (lanes))
#elif CURVE_IS_KOBLITZ
#define STACK_BYTES(lanes) (2048 + sizeof(Fe) * ((lanes) > 1 ? 128 * (lanes) : 208))
#else
#define STACK_BYTES(lanes) (4096 + 64 * sizeof(Fe) * (lanes))
#endif
#define BATCH_ARRAY_BYTES (BC_MAX_BATCH * (sizeof(Scalar) + sizeof(ParsedPoint) + 3 * sizeof(Fe)))

const BcUnit BC_UNIT = {
    .curve = CURVE_NAME,
    .scalar_bytes = SCALAR_BYTES,
    .field_bytes = FIELD_BYTES,
    .check_stack_bytes = 1024, // it holds one scalar
    .hash_stack_bytes = 2048,
    .stack_bytes = STACK_BYTES(1),
    .batch_stack_bytes = STACK_BYTES(BATCH_LANES) + BATCH_ARRAY_BYTES,
    .check_secret_key = ecdh_check_secret_key,
    .public_key = ecdh_public_key,
    .convert_public_key = ecdh_convert_public_key,
    .shared_secret = ecdh_shared_secret,
    .public_keys = public_keys,
    .shared_secrets = shared_secrets,
    .multiply_point = group_multiply_point,
    .add_points = group_add_points,
    .combine_scalars = group_combine_scalars,
    .reduce_scalar = group_reduce_scalar,
    .sign = ecdsa_sign,
    .verify = ecdsa_verify,
    .hash = hashing_hash,
    .derive_nonce = hashing_derive_nonce,
};
