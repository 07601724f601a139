// Elements of GF(2^m) in the polynomial basis, with one lane: storage and the linear operations.
#ifndef BC_GF2M_ELEMENT_H
#define BC_GF2M_ELEMENT_H

#include "field/gf2m/arch_contract.h"
#include "gf2m_params.h"

// Always fully reduced, with any spare word zero.
typedef union {
  Chunk chunk[FE_CHUNKS];
  uint64_t word[FE_CHUNKS * CHUNK_WORDS];
} Fe;

static inline void fe_load(Fe *r, const uint64_t *words) {
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) {
#if CHUNK_WORDS == 2
    r->chunk[i] = (Chunk){words[2 * i], 2 * i + 1 < FIELD_WORDS ? words[2 * i + 1] : 0};
#else
    r->chunk[i] = words[i];
#endif
  }
}

static inline void fe_load_lanes(Fe *r, const LaneWord *words) { fe_load(r, words); }

static inline void fe_store(LaneWord *words, const Fe *a) {
  __builtin_memcpy(words, a->word, sizeof(uint64_t[FIELD_WORDS]));
}

static inline void fe_add(Fe *r, const Fe *a, const Fe *b) {
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) { r->chunk[i] = a->chunk[i] ^ b->chunk[i]; }
}

static inline void fe_add_masked(Fe *r, LaneMask mask, const Fe *a) {
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) { r->chunk[i] ^= a->chunk[i] & mask; }
}

static inline void fe_select(Fe *r, LaneMask mask, const Fe *a, const Fe *b) {
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) {
    r->chunk[i] = b->chunk[i] ^ ((a->chunk[i] ^ b->chunk[i]) & mask);
  }
}

// Between an element and the low chunks of FE_CHUNKS registers.
ALWAYS_INLINE void vecs_from_fe(Vec *r, const Fe *a) {
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) { r[i] = vec_widen(a->chunk[i]); }
}

ALWAYS_INLINE void fe_from_vecs(Fe *r, const Vec *a) {
  UNROLL for (int i = 0; i < FE_CHUNKS; i++) { r->chunk[i] = vec_low(a[i]); }
}

#endif
