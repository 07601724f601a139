// Eight look-ups at once in a table of sixteen entries, for field/read_ahead.h.
//
// A register is eight cells, of 32 or 64 bits. Transposed, the table has the same cell of every
// entry in two registers. One permutation then finds that cell for all eight digits, and a second
// transposition gives whole entries again. A cell belongs to one lane, and follows its digits.
#ifndef BC_GATHER_ARCH_H
#define BC_GATHER_ARCH_H

#include "arch/lanes.h"
#include "vec.h"

#define READ_AHEAD 8

ALWAYS_INLINE void transpose_cells(Vec row[8]) {
  UNROLL for (int round = 0; round < 3; round++) {
    Vec zipped[8];
    UNROLL for (int i = 0; i < 4; i++) {
      zipped[2 * i] = pick_cells(row[i], row[i + 4], (Vec)(Cells){0, 8, 1, 9, 2, 10, 3, 11});
      zipped[2 * i + 1] = pick_cells(row[i], row[i + 4], (Vec)(Cells){4, 12, 5, 13, 6, 14, 7, 15});
    }
    UNROLL for (int i = 0; i < 8; i++) { row[i] = zipped[i]; }
  }
}

// Transposes `row` into the first register of eight entries.
ALWAYS_INLINE void store_transposed(Vec *r, size_t width, Vec row[8]) {
  transpose_cells(row);
  UNROLL for (size_t i = 0; i < 8; i++) { r[i * width] = row[i]; }
}

NEVER_INLINE void gather_prepare(void *table, size_t entry_bytes) {
  const size_t width = entry_bytes / sizeof(Vec);
  KEEP_ROLLED for (size_t half = 0; half < 2; half++) {
    Vec *rows = (Vec *)table + 8 * half * width;
    KEEP_ROLLED for (size_t column = 0; column < width; column++, rows++) {
      Vec row[8];
      UNROLL for (size_t i = 0; i < 8; i++) { row[i] = rows[i * width]; }
      store_transposed(rows, width, row);
    }
  }
}

NEVER_INLINE void gather(void *r, const void *table, size_t entry_bytes, const LaneBytes *digits) {
  const size_t width = entry_bytes / sizeof(Vec);
  Vec wanted[8];
  UNROLL for (size_t i = 0; i < 8; i++) {
    const LaneWord digit = lanes_from_bytes(digits[i]);
    wanted[i] = (Vec){0} | digit | digit << 32;
  }
  transpose_cells(wanted);

  const Vec *rows = table;
  KEEP_ROLLED for (size_t column = 0; column < width; column++, rows++) {
    Vec row[8];
    UNROLL for (size_t i = 0; i < 8; i++) {
      row[i] = pick_cells(rows[i * width], rows[(i + 8) * width], wanted[i]);
    }
    store_transposed((Vec *)r + column, width, row);
  }
}

#endif
