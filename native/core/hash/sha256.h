// SHA-256 (FIPS 180-4). Only the length of a message steers a branch.
#ifndef BC_SHA256_H
#define BC_SHA256_H

#include "gen/sha256_constants.h"
#include "hash/words.h"

#ifdef __SHA__
#include "shared/x86/sha256.h"
#else
#include "hash/rounds.h"
#endif

enum { SHA256_BYTES = 32, SHA256_BLOCK_BYTES = 64 };

// The state after whole blocks.
typedef struct {
  uint32_t chain[8];
  uint64_t length;
} Sha256;

static inline void sha256_start(Sha256 *hash) {
  __builtin_memcpy(hash->chain, SHA256_INITIAL, sizeof hash->chain);
  hash->length = 0;
}

// Takes in the whole blocks of `bytes`.
NEVER_INLINE void sha256_absorb(Sha256 *hash, const uint8_t *bytes, size_t length) {
  for (; length >= SHA256_BLOCK_BYTES; length -= SHA256_BLOCK_BYTES, bytes += SHA256_BLOCK_BYTES) {
    sha256_rounds(hash->chain, bytes, SHA256_ROUND_CONSTANTS);
    hash->length += SHA256_BLOCK_BYTES;
  }
}

// The digest of what `start` has taken in, and then `bytes`. `out` may overlap them.
NEVER_INLINE void sha256_finish(uint8_t *out, const Sha256 *start, const uint8_t *bytes,
                                size_t length) {
  Sha256 hash = *start;
  const uint64_t bits = 8 * (hash.length + length);
  sha256_absorb(&hash, bytes, length);

  const size_t rest = length % SHA256_BLOCK_BYTES;
  const size_t padded =
      (rest + 1 + sizeof bits > SHA256_BLOCK_BYTES ? 2 : 1) * (size_t)SHA256_BLOCK_BYTES;
  uint8_t last[2 * SHA256_BLOCK_BYTES] = {0};
  __builtin_memcpy(last, bytes + length - rest, rest);
  last[rest] = 0x80;
  store_big_endian(last + padded - 8, (uint32_t)(bits >> 32));
  store_big_endian(last + padded - 4, (uint32_t)bits);
  sha256_absorb(&hash, last, padded);
  for (size_t i = 0; i < 8; i++) {
    store_big_endian(out + 4 * i, hash.chain[i]);
  }
}

#endif
