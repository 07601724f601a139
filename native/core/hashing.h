// The hash and the nonces of abi.h. Secrets left on the stack are the binding's to wipe.
#ifndef BC_HASHING_H
#define BC_HASHING_H

#include "abi.h"
#include "hash/hmac.h"
#include "params.h"

_Static_assert(sizeof(Sha256) == BC_HASH_STATE_BYTES, "a block has room for the state");
_Static_assert(BC_PIECE_BYTES % SHA256_BLOCK_BYTES == 0, "a full piece is whole blocks");

NEVER_INLINE void hashing_hash(uint8_t *out, uint8_t *state, const uint8_t *key,
                               const uint8_t *piece, size_t length, bool keyed) {
  Hmac hmac;
  if (keyed) {
    hmac_start(&hmac, key);
  } else {
    sha256_start(&hmac.inner);
  }
  Sha256 earlier;
  __builtin_memcpy(&earlier, state, sizeof earlier);
  __builtin_memset(state, 0, sizeof earlier);
  if (earlier.length > 0) {
    hmac.inner = earlier;
  }
  if (length == BC_PIECE_BYTES) {
    sha256_absorb(&hmac.inner, piece, length);
    __builtin_memcpy(state, &hmac.inner, sizeof hmac.inner);
  } else if (keyed) {
    hmac_finish(out, &hmac, piece, length);
  } else {
    sha256_finish(out, &hmac.inner, piece, length);
  }
}

// HMAC_DRBG, as RFC 6979 has it in section 3.2.
typedef struct {
  Hmac key;                                            // K
  uint8_t input[SHA256_BYTES + 1 + BC_MAX_SEED_BYTES]; // V, a separator and the seed
} Generator;

// V = HMAC(K, V)
NEVER_INLINE void generator_step(Generator *generator) {
  hmac_finish(generator->input, &generator->key, generator->input, SHA256_BYTES);
}

// K = HMAC(K, V ‖ separator ‖ seed), and then a step.
NEVER_INLINE void generator_update(Generator *generator, uint8_t separator, size_t seed_length) {
  uint8_t key[SHA256_BLOCK_BYTES] = {0};
  generator->input[SHA256_BYTES] = separator;
  hmac_finish(key, &generator->key, generator->input, SHA256_BYTES + 1 + seed_length);
  hmac_start(&generator->key, key);
  generator_step(generator);
}

NEVER_INLINE void hashing_derive_nonce(uint8_t *out, const uint8_t *seed, size_t length,
                                       size_t attempt) {
  Generator generator;
  __builtin_memset(generator.input, 0, SHA256_BLOCK_BYTES);
  hmac_start(&generator.key, generator.input);
  __builtin_memset(generator.input, 1, SHA256_BYTES);
  __builtin_memcpy(generator.input + SHA256_BYTES + 1, seed, length);
  generator_update(&generator, 0, length);

  for (size_t candidate = 0; candidate <= attempt; candidate++) {
    // Step g comes before the first candidate, and step h.3 before each of the others.
    generator_update(&generator, candidate == 0, candidate == 0 ? length : 0);
    // The leftmost ORDER_BITS of the values that follow.
    uint32_t window = 0;
    for (size_t i = 0; i < SCALAR_BYTES; i++) {
      if (i % SHA256_BYTES == 0) {
        generator_step(&generator);
      }
      window = window << 8 | generator.input[i % SHA256_BYTES];
      out[i] = (uint8_t)(window >> (8 * SCALAR_BYTES - ORDER_BITS));
    }
  }
}

#endif
