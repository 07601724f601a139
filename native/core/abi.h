// What a binding sees of the core: one table of entry points for each curve and architecture.
//
// Integers are big-endian and points are SEC 1. An entry point zeroes its output when it fails.
// The caller owns every buffer, keeps it from changing during the call, and afterwards wipes
// `stack_bytes` of the stack below its own frame.
#ifndef BC_ABI_H
#define BC_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  BC_OK,
  BC_SECRET_OUT_OF_RANGE,
  BC_PUBLIC_LENGTH,
  BC_PUBLIC_PREFIX,
  BC_PUBLIC_INFINITY,
  BC_PUBLIC_OUT_OF_RANGE,
  BC_PUBLIC_HYBRID_BIT,
  BC_PUBLIC_NOT_ON_CURVE,
  BC_PUBLIC_NOT_IN_SUBGROUP,
  BC_NONCE_REJECTED,
  BC_BAD_SIGNATURE,
} BcStatus;

enum {
  BC_MAX_BYTES = 72, // the widest scalar and field element (sect571)
  BC_MAX_POINT_BYTES = 1 + 2 * BC_MAX_BYTES,
  BC_MAX_BATCH = 16,
  BC_MAX_WIDE_BYTES = 256, // the longest integer that `reduce_scalar` takes
  BC_MAX_SEED_BYTES = 256, // the longest seed that `derive_nonce` takes
  BC_HASH_BYTES = 32,
  BC_HASH_KEY_BYTES = 64,
  BC_HASH_STATE_BYTES = 40,
  BC_PIECE_BYTES = 1024,
};

typedef enum {
  BC_SCALAR_ADD,      // a + b
  BC_SCALAR_MULTIPLY, // a·b
  BC_SCALAR_NEGATE,   // -a
  BC_SCALAR_INVERT,   // 1/a
} BcScalarOperation;

// One exchange of a batch. Bytes only, so that the layout is the same on every target.
typedef struct {
  uint8_t secret_key[BC_MAX_BYTES];
  uint8_t shared_secret[BC_MAX_BYTES]; // out
  uint8_t public_key[BC_MAX_POINT_BYTES];
  uint8_t public_key_length; // any length that no encoding has gives BC_PUBLIC_LENGTH
  uint8_t status;            // out: a BcStatus
} BcExchange;

typedef struct {
  const char *curve;
  size_t scalar_bytes;
  size_t field_bytes;
  size_t check_stack_bytes; // the most that `check_secret_key` uses
  size_t hash_stack_bytes;  // the most that `hash` and `derive_nonce` use
  size_t stack_bytes;       // the most that any entry point but a batch uses
  size_t batch_stack_bytes; // the most that a batch uses

  BcStatus (*check_secret_key)(const uint8_t *secret_key);

  // `out` takes 1 + field_bytes when compressed, else 1 + 2 * field_bytes.
  BcStatus (*public_key)(uint8_t *out, const uint8_t *secret_key, bool compressed);

  // Checks range, curve and subgroup. `out` is as for `public_key` and does not overlap `key`.
  BcStatus (*convert_public_key)(uint8_t *out, const uint8_t *key, size_t key_length,
                                 bool compressed);

  // `out` takes field_bytes. A bad secret key is reported before a bad public key.
  BcStatus (*shared_secret)(uint8_t *out, const uint8_t *secret_key, const uint8_t *public_key,
                            size_t public_key_length, bool cofactor);

  // Batches of `count` <= BC_MAX_BATCH, which share their field inversions. Each exchange gets a
  // status, and `public_keys` writes its `public_key` where `shared_secrets` reads it.
  void (*public_keys)(BcExchange *exchanges, size_t count, bool compressed);
  void (*shared_secrets)(BcExchange *exchanges, size_t count, bool cofactor);

  // scalar·point. The inputs are checked, and `out` is sized, as for a secret and a public key.
  BcStatus (*multiply_point)(uint8_t *out, const uint8_t *scalar, const uint8_t *point,
                             size_t point_length, bool compressed);

  // p + q, for public points. A sum at infinity gives BC_PUBLIC_INFINITY.
  BcStatus (*add_points)(uint8_t *out, const uint8_t *p, size_t p_length, const uint8_t *q,
                         size_t q_length, bool compressed);

  // Modulo n, on secrets of scalar_bytes. An operand outside [0, n-1], or the inverse of 0, gives
  // BC_SECRET_OUT_OF_RANGE. An operation with one operand does not read `b`.
  BcStatus (*combine_scalars)(uint8_t *out, const uint8_t *a, const uint8_t *b,
                              BcScalarOperation operation);

  // A secret of `length` <= BC_MAX_WIDE_BYTES modulo n, or with `as_key` modulo n - 1, plus 1.
  // A key's seed of all zeros was wiped or never filled, and gives BC_SECRET_OUT_OF_RANGE.
  BcStatus (*reduce_scalar)(uint8_t *out, const uint8_t *integer, size_t length, bool as_key);

  // ECDSA. `digest` is the leftmost bits of the hash as an integer of scalar_bytes, not yet
  // reduced; `signature` is r then s. A nonce outside [1, n-1], or one that makes r or s
  // zero, gives BC_NONCE_REJECTED, and the caller draws the next.
  BcStatus (*sign)(uint8_t *signature, const uint8_t *secret_key, const uint8_t *digest,
                   const uint8_t *nonce);
  BcStatus (*verify)(const uint8_t *signature, const uint8_t *digest, const uint8_t *public_key,
                     size_t public_key_length);

  // SHA-256 or, if `keyed`, HMAC-SHA-256 with a `key` that zeros fill up to BC_HASH_KEY_BYTES. The
  // message comes in pieces of BC_PIECE_BYTES, and then a shorter one, which writes `out`. `state`
  // is zeros before the first piece and after the last.
  void (*hash)(uint8_t *out, uint8_t *state, const uint8_t *key, const uint8_t *piece,
               size_t length, bool keyed);

  // RFC 6979 with SHA-256: the candidate for a nonce after `attempt` others, in scalar_bytes. The
  // seed is the key, the reduced digest and any additional data.
  void (*derive_nonce)(uint8_t *out, const uint8_t *seed, size_t length, size_t attempt);
} BcUnit;

#endif
