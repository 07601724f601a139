// HMAC-SHA-256 (RFC 2104).
#ifndef BC_HMAC_H
#define BC_HMAC_H

#include "hash/sha256.h"

// The two hashes once they have taken in the key, which then serves any number of messages.
typedef struct {
  Sha256 inner;
  Sha256 outer;
} Hmac;

NEVER_INLINE void hmac_absorb_key(Sha256 *hash, const uint8_t *key, uint8_t pad) {
  uint64_t padded[SHA256_BLOCK_BYTES / 8];
  __builtin_memcpy(padded, key, sizeof padded);
  for (size_t i = 0; i < SHA256_BLOCK_BYTES / 8; i++) {
    padded[i] ^= pad * 0x0101010101010101U;
  }
  sha256_start(hash);
  sha256_absorb(hash, (const uint8_t *)padded, sizeof padded);
}

// `key` is a whole block, filled up with zeros.
static inline void hmac_start(Hmac *hmac, const uint8_t *key) {
  hmac_absorb_key(&hmac->inner, key, 0x36);
  hmac_absorb_key(&hmac->outer, key, 0x5c);
}

// `out` may overlap `bytes`.
static inline void hmac_finish(uint8_t *out, const Hmac *hmac, const uint8_t *bytes,
                               size_t length) {
  sha256_finish(out, &hmac->inner, bytes, length);
  sha256_finish(out, &hmac->outer, out, SHA256_BYTES);
}

#endif
