// Building blocks of constant-time code: masks, a value barrier and wiping.
#ifndef BC_CT_H
#define BC_CT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE static __attribute__((noinline, unused))

// For what runs once in a call, in a header that wasm/exports.c compiles for speed.
#ifdef __wasm__
#define COMPACT NEVER_INLINE __attribute__((minsize))
#else
#define COMPACT NEVER_INLINE
#endif

// For loops with a fixed count whose values should live in registers.
#ifdef __clang__
#define UNROLL _Pragma("clang loop unroll(full)")
#define KEEP_ROLLED _Pragma("clang loop unroll(disable)")
#else
#define UNROLL _Pragma("GCC unroll 128")
#define KEEP_ROLLED _Pragma("GCC unroll 1")
#endif

// The same where the gain is too small for the bytes that it would add to a download.
#ifdef __wasm__
#define UNROLL_NATIVELY KEEP_ROLLED
#else
#define UNROLL_NATIVELY UNROLL
#endif

// All ones or all zeros.
typedef uint64_t Mask;

// Hides a value from the optimiser, which would otherwise turn masking back into a branch.
ALWAYS_INLINE uint64_t value_barrier(uint64_t value) {
#ifdef BC_VOLATILE_BARRIER // for MemorySanitizer, which reports any secret operand of assembly
  const volatile uint64_t hidden = value;
  return hidden;
#else
  __asm__("" : "+r"(value));
  return value;
#endif
}

ALWAYS_INLINE Mask mask_if_odd(uint64_t value) { return value_barrier(0 - (value & 1)); }

ALWAYS_INLINE Mask mask_if_zero(uint64_t value) {
  return value_barrier(((value | (0 - value)) >> 63) - 1);
}

ALWAYS_INLINE Mask mask_if_equal(uint64_t a, uint64_t b) { return mask_if_zero(a ^ b); }

// mask ? a : b
ALWAYS_INLINE uint64_t select_word(Mask mask, uint64_t a, uint64_t b) {
  return b ^ (mask & (a ^ b));
}

// Zeroes memory in a way that the optimiser cannot drop.
static inline void wipe(void *memory, size_t length) {
  __builtin_memset(memory, 0, length);
  __asm__ volatile("" : : "r"(memory) : "memory");
}

#endif
