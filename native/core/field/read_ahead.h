// A window's digits are all known before its first step. A backend with a gather_arch.h can then
// look up READ_AHEAD of them in one pass over the table, in place of a pass for each.
#ifndef BC_READ_AHEAD_H
#define BC_READ_AHEAD_H

#include "contract.h"
#include "arch/lanes.h"

#if __has_include("gather_arch.h")
#include "gather_arch.h"

CONTRACT_BEGIN

// For a table of sixteen entries, each of whole aligned registers. The first rearranges it in
// place. The second then sets r[i] to the entry that the low four bits of digits[i] name, for i
// below READ_AHEAD.
static void gather_prepare(void *table, size_t entry_bytes);
static void gather(void *r, const void *table, size_t entry_bytes, const LaneBytes *digits);

CONTRACT_END

// The entry for digits[position], somewhere in `found`, which holds READ_AHEAD entries. Call it for
// each position from `top` down. It spoils the table for other uses.
ALWAYS_INLINE void *read_ahead(void *found, void *table, size_t entry_bytes,
                               const LaneBytes *digits, size_t position, size_t top) {
  const size_t offset = position % READ_AHEAD;
  if (position == top) {
    gather_prepare(table, entry_bytes);
  }
  if (position == top || offset == READ_AHEAD - 1) {
    gather(found, table, entry_bytes, &digits[position - offset]);
  }
  return (uint8_t *)found + offset * entry_bytes;
}

#else
#define READ_AHEAD 1
#endif

// The length of an array that holds `count` digits and can be read so.
#define READ_AHEAD_LENGTH(count) (((count) + READ_AHEAD - 1) / READ_AHEAD * READ_AHEAD)

#endif
