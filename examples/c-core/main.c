// Two parties agree on a key through the core's table of entry points, which abi.h describes.
// The core draws no randomness and does not wipe its own stack: both are the caller's part.
#include "abi.h"
#include "ct.h"
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

extern const BcUnit BC_UNIT;

typedef struct {
  uint8_t secret_key[BC_MAX_BYTES];
  uint8_t public_key[BC_MAX_POINT_BYTES];
  uint8_t session_key[BC_HASH_BYTES];
} Party;

// Twice a key's width leaves no bias after the reduction.
NEVER_INLINE bool make_keys(Party *party) {
  uint8_t seed[2 * BC_MAX_BYTES];
  const size_t length = 2 * BC_UNIT.scalar_bytes;
  return getentropy(seed, length) == 0 &&
         BC_UNIT.reduce_scalar(party->secret_key, seed, length, true) == BC_OK &&
         BC_UNIT.public_key(party->public_key, party->secret_key, true) == BC_OK;
}

// HKDF-SHA-256 of the shared secret, as `deriveBytes` gives it for the info "example".
NEVER_INLINE bool derive_key(Party *party, const uint8_t *peer_key) {
  static const uint8_t info_and_counter[] = "example\1";
  static const uint8_t no_salt[BC_HASH_KEY_BYTES];
  uint8_t secret[BC_MAX_BYTES];
  uint8_t extracted[BC_HASH_KEY_BYTES] = {0};
  uint8_t state[BC_HASH_STATE_BYTES] = {0};
  const size_t width = BC_UNIT.field_bytes;
  if (BC_UNIT.shared_secret(secret, party->secret_key, peer_key, 1 + width, false) != BC_OK) {
    return false;
  }
  BC_UNIT.hash(extracted, state, no_salt, secret, width, true);
  BC_UNIT.hash(party->session_key, state, extracted, info_and_counter, sizeof info_and_counter - 1,
               true);
  return true;
}

// Its frame lies where those of the calls above lay, and those of the core below them.
NEVER_INLINE void wipe_stack(void) {
  const size_t bytes = BC_UNIT.stack_bytes + 1024;
  wipe(__builtin_alloca(bytes), bytes);
}

int main(void) {
  Party alice;
  Party bob;
  const bool agree = make_keys(&alice) && make_keys(&bob) && derive_key(&alice, bob.public_key) &&
                     derive_key(&bob, alice.public_key) &&
                     memcmp(alice.session_key, bob.session_key, BC_HASH_BYTES) == 0;
  wipe_stack();
  wipe(&alice, sizeof alice);
  wipe(&bob, sizeof bob);
  printf("%s: %s\n", BC_UNIT.curve, agree ? "both sides have the same key" : "the exchange failed");
  return !agree;
}
