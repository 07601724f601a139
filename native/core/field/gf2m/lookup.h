// Reading from tables without showing which entry is wanted.
#ifndef BC_GF2M_LOOKUP_H
#define BC_GF2M_LOOKUP_H

#include "field/gf2m/element.h"
#include "field/gf2m/gather_bytes.h"

// Enough for four field elements.
#define LOOKUP_MAX_VECS (4 * FE_CHUNKS / VEC_CHUNKS)

// Where Vec i of an entry starts. The last overlaps the one before if the size calls for it.
ALWAYS_INLINE size_t lookup_offset(size_t i, size_t bytes) {
  return i == 0 || (i + 1) * sizeof(Vec) <= bytes ? i * sizeof(Vec) : bytes - sizeof(Vec);
}

// Copies entry `index` of `entries` to r, reading them all. `bytes`, the size of an entry, is a
// constant of at most 4 * sizeof(Fe). Nothing need be aligned.
ALWAYS_INLINE void table_lookup(void *r, const void *table, size_t bytes, size_t entries,
                                size_t index) {
  const size_t width = bytes < sizeof(Vec) ? bytes : sizeof(Vec);
  Vec found[LOOKUP_MAX_VECS] = {0};
  KEEP_ROLLED for (size_t entry = 0; entry < entries; entry++) {
    const Mask wanted = mask_if_odd(((uint64_t)(entry ^ index) - 1) >> 63);
    UNROLL for (size_t i = 0; i < LOOKUP_MAX_VECS; i++) {
      if (i * sizeof(Vec) < bytes) {
        Vec part = VEC_ZERO;
        __builtin_memcpy(&part, (const uint8_t *)table + entry * bytes + lookup_offset(i, bytes),
                         width);
        found[i] |= part & wanted;
      }
    }
  }
  UNROLL for (size_t i = 0; i < LOOKUP_MAX_VECS; i++) {
    if (i * sizeof(Vec) < bytes) {
      __builtin_memcpy((uint8_t *)r + lookup_offset(i, bytes), &found[i], width);
    }
  }
}

ALWAYS_INLINE void fe_look_up_pair(Fe *r, Fe *s, const uint64_t (*table)[2][FIELD_WORDS],
                                   size_t entries, LaneWord index) {
  uint64_t entry[2][FIELD_WORDS];
  table_lookup(entry, table, sizeof entry, entries, index);
  fe_load(r, entry[0]);
  fe_load(s, entry[1]);
}

#if VEC_WORDS > 1

// One pass over the table serves a lookup for each byte of a register.
#define GATHER_COUNT (8 * VEC_WORDS)

// Transposes sixteen rows of sixteen bytes, in each chunk.
ALWAYS_INLINE void transpose_bytes(Vec *row) {
  Vec other[16];
  KEEP_ROLLED for (int round = 0; round < 4; round++) {
    const Vec *from = round % 2 ? other : row;
    Vec *to = round % 2 ? row : other;
    UNROLL_NATIVELY for (int i = 0; i < 8; i++) {
      const Vec first = from[i];
      const Vec second = from[i + 8];
      to[2 * i] = zip8(first, second, 0);
      to[2 * i + 1] = zip8(first, second, 1);
    }
  }
}

NEVER_INLINE void fe_gather(Fe *r, const uint64_t *table, int groups, const LaneBytes *index) {
  Vec wanted;
  __builtin_memcpy(&wanted, index, sizeof wanted);
  KEEP_ROLLED for (int i = 0; i < FE_CHUNKS; i++) {
    Vec row[16];
    KEEP_ROLLED for (int j = 0; j < 16; j++) {
      const int byte = 16 * i + j;
      row[j] =
          byte < FIELD_BYTES ? gather_bytes(table + 2 * groups * byte, groups, wanted) : VEC_ZERO;
    }
    transpose_bytes(row);
    KEEP_ROLLED for (int j = 0; j < 16; j++) {
      r[j].chunk[i] = vec_low(row[j]);
#if VEC_CHUNKS == 2
      r[j + 16].chunk[i] = vec_high(row[j]);
#endif
    }
  }
}

#else

#define GATHER_COUNT 1

NEVER_INLINE void fe_gather(Fe *r, const uint64_t *table, int groups, const LaneBytes *index) {
  uint64_t byte_mask = 0xff;
  for (int bit = 0; bit < 3; bit++) {
    byte_mask = select_word(mask_if_odd(index[0][0] >> bit), byte_mask << (8 << bit), byte_mask);
  }
  uint64_t mask[2 * GATHER_MAX_GROUPS];
  for (int i = 0; i < 2 * groups; i++) {
    mask[i] = byte_mask & mask_if_equal(i, index[0][0] >> 3);
  }
  *r = (Fe){0};
  for (int i = 0; i < FIELD_BYTES; i++) {
    uint64_t found = 0;
    for (int j = 0; j < 2 * groups; j++) {
      found |= *table++ & mask[j];
    }
    found |= found >> 32;
    found |= found >> 16;
    found |= found >> 8;
    r->word[i / 8] |= (found & 0xff) << 8 * (i % 8);
  }
}

#endif
#endif
