// Sixteen look-ups at once in a table of sixteen entries, for field/read_ahead.h.
//
// Transposed, the table has the same byte of every entry in one register. A swizzle then finds that
// byte for all sixteen indices, and a second transposition gives whole entries again.
#ifndef BC_GATHER_ARCH_H
#define BC_GATHER_ARCH_H

#include "arch/lanes.h"
#include "planes.h"

#define READ_AHEAD 16

// Sixteen rows of `width` registers. In each column, swizzles every register and then transposes
// the sixteen by sixteen bytes. r may be `rows`.
NEVER_INLINE void swizzle_and_transpose(V128 *r, const V128 *rows, size_t width, V128 indices) {
  KEEP_ROLLED for (size_t column = 0; column < width; column++, r++, rows++) {
    // quads[i][j] has bytes 4j to 4j + 3 of rows 4i to 4i + 3.
    V128 quads[4][4];
    KEEP_ROLLED for (size_t i = 0; i < 4; i++) {
      V128 a[4];
      UNROLL for (size_t j = 0; j < 4; j++) { a[j] = swizzle(rows[(4 * i + j) * width], indices); }
      UNROLL for (int j = 0; j < 4; j++) {
        quads[i][j] = zip16(zip8(a[0], a[1], j / 2), zip8(a[2], a[3], j / 2), j % 2);
      }
    }
    KEEP_ROLLED for (size_t j = 0; j < 4; j++) {
      const V128 a[4] = {quads[0][j], quads[1][j], quads[2][j], quads[3][j]};
      UNROLL for (int i = 0; i < 4; i++) {
        r[(4 * j + i) * width] = zip64(zip32(a[0], a[1], i / 2), zip32(a[2], a[3], i / 2), i % 2);
      }
    }
  }
}

ALWAYS_INLINE void gather_prepare(void *table, size_t entry_bytes) {
  const V128 in_order = {0x0706050403020100, 0x0f0e0d0c0b0a0908};
  swizzle_and_transpose(table, table, entry_bytes / sizeof(V128), in_order);
}

ALWAYS_INLINE void gather(void *r, const void *table, size_t entry_bytes, const LaneBytes *digits) {
  const V128 indices = low_nibbles_of(wasm_v128_load(digits));
  swizzle_and_transpose(r, table, entry_bytes / sizeof(V128), indices);
}

#endif
