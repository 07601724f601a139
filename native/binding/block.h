// The I/O block through which JavaScript calls a unit, the same for the addon and for wasm.
//
// One block and one entry point keep a call to a single crossing with nothing to convert. The
// caller fills in a request, runs it, then takes the result and leaves zeros. `npm run generate`
// copies the constants and the layout to ts/src/generated/abi.ts.
#ifndef BC_BLOCK_H
#define BC_BLOCK_H

#include "abi.h"
#include "ct.h"

// Each entry point of BcUnit, and what `argument` means to it.
typedef enum {
  BC_OP_CHECK_SECRET_KEY,
  BC_OP_PUBLIC_KEY,         // compressed
  BC_OP_CONVERT_PUBLIC_KEY, // compressed
  BC_OP_SHARED_SECRET,      // cofactor
  BC_OP_SHARED_SECRETS,     // cofactor
  BC_OP_SIGN,
  BC_OP_VERIFY,
  BC_OP_PUBLIC_KEYS,     // compressed
  BC_OP_MULTIPLY_POINT,  // compressed
  BC_OP_ADD_POINTS,      // compressed
  BC_OP_COMBINE_SCALARS, // a BcScalarOperation
  BC_OP_REDUCE_SCALAR,   // as_key
  BC_OP_HASH,            // keyed
  BC_OP_DERIVE_NONCE,    // attempt
} BcOperation;

// The status of a request that names no operation, or is out of bounds.
enum { BC_BAD_REQUEST = 255 };

typedef struct {
  uint8_t operation;
  uint8_t argument;
  uint8_t count[2]; // little-endian: a batch's exchanges, or the bytes of `message`
  uint8_t result[BC_MAX_POINT_BYTES];
  uint8_t signature[2 * BC_MAX_BYTES]; // to verify
  uint8_t digest[BC_MAX_BYTES];
  uint8_t nonce[BC_MAX_BYTES];
  uint8_t hash_state[BC_HASH_STATE_BYTES];
  uint8_t hash_key[BC_HASH_KEY_BYTES];
  uint8_t message[BC_PIECE_BYTES]; // a piece to hash, a nonce's seed, or an integer to reduce
  // Outside a batch, the first holds the scalar and the point, and the second any other operand.
  BcExchange exchanges[BC_MAX_BATCH];
} BcBlock;

static inline bool block_is_batch(const BcBlock *block) {
  return block->operation == BC_OP_SHARED_SECRETS || block->operation == BC_OP_PUBLIC_KEYS;
}

static inline bool block_is_hashing(const BcBlock *block) {
  return block->operation == BC_OP_HASH || block->operation == BC_OP_DERIVE_NONCE;
}

static inline size_t block_count(const BcBlock *block) {
  return block->count[0] | (size_t)block->count[1] << 8;
}

// Not inlined, so that every frame that holds a secret lies below the binding's own.
NEVER_INLINE int block_dispatch(const BcUnit *unit, BcBlock *block) {
  uint8_t *out = block->result;
  const BcExchange *first = &block->exchanges[0];
  const BcExchange *second = &block->exchanges[1];
  const uint8_t argument = block->argument;
  const size_t count = block_count(block);
  if (block_is_batch(block) && count > BC_MAX_BATCH) {
    return BC_BAD_REQUEST;
  }
  switch (block->operation) {
  case BC_OP_CHECK_SECRET_KEY:
    return unit->check_secret_key(first->secret_key);
  case BC_OP_PUBLIC_KEY:
    return unit->public_key(out, first->secret_key, argument);
  case BC_OP_CONVERT_PUBLIC_KEY:
    return unit->convert_public_key(out, first->public_key, first->public_key_length, argument);
  case BC_OP_SHARED_SECRET:
    return unit->shared_secret(out, first->secret_key, first->public_key, first->public_key_length,
                               argument);
  case BC_OP_SHARED_SECRETS:
    unit->shared_secrets(block->exchanges, count, argument);
    return BC_OK;
  case BC_OP_SIGN:
    return unit->sign(out, first->secret_key, block->digest, block->nonce);
  case BC_OP_VERIFY:
    return unit->verify(block->signature, block->digest, first->public_key,
                        first->public_key_length);
  case BC_OP_PUBLIC_KEYS:
    unit->public_keys(block->exchanges, count, argument);
    return BC_OK;
  case BC_OP_MULTIPLY_POINT:
    return unit->multiply_point(out, first->secret_key, first->public_key, first->public_key_length,
                                argument);
  case BC_OP_ADD_POINTS:
    return unit->add_points(out, first->public_key, first->public_key_length, second->public_key,
                            second->public_key_length, argument);
  case BC_OP_COMBINE_SCALARS:
    if (argument > BC_SCALAR_INVERT) {
      return BC_BAD_REQUEST;
    }
    return unit->combine_scalars(out, first->secret_key, second->secret_key, argument);
  case BC_OP_REDUCE_SCALAR:
    if (count > BC_MAX_WIDE_BYTES) {
      return BC_BAD_REQUEST;
    }
    return unit->reduce_scalar(out, block->message, count, argument);
  case BC_OP_HASH:
    if (count > BC_PIECE_BYTES) {
      return BC_BAD_REQUEST;
    }
    unit->hash(out, block->hash_state, block->hash_key, block->message, count, argument);
    return BC_OK;
  case BC_OP_DERIVE_NONCE:
    if (count > BC_MAX_SEED_BYTES) {
      return BC_BAD_REQUEST;
    }
    unit->derive_nonce(out, block->message, count, argument);
    return BC_OK;
  default:
    return BC_BAD_REQUEST;
  }
}

// Runs the request and clears its secret inputs. The binding then wipes `block_stack_bytes`.
ALWAYS_INLINE int block_run(const BcUnit *unit, BcBlock *block) {
  const int status = block_dispatch(unit, block);
  const size_t scalars = block_is_batch(block) ? BC_MAX_BATCH : 2;
  for (size_t i = 0; i < scalars; i++) {
    wipe(block->exchanges[i].secret_key, BC_MAX_BYTES);
  }
  if (block->operation == BC_OP_SIGN) {
    wipe(block->nonce, sizeof block->nonce);
    wipe(block->digest, sizeof block->digest);
  } else if (block->operation == BC_OP_REDUCE_SCALAR || block_is_hashing(block)) {
    wipe(block->hash_key, sizeof block->hash_key);
    wipe(block->message, sizeof block->message);
  }
  return status;
}

static inline size_t block_stack_bytes(const BcUnit *unit, const BcBlock *block) {
  if (block->operation == BC_OP_CHECK_SECRET_KEY) {
    return unit->check_stack_bytes;
  }
  if (block_is_hashing(block)) {
    return unit->hash_stack_bytes;
  }
  return block_is_batch(block) ? unit->batch_stack_bytes : unit->stack_bytes;
}

#endif
