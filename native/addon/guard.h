// What surrounds each call into a core, on whichever thread.
//
// An arm64 CPU promises that an instruction's time is independent of its data only while PSTATE.DIT
// is set, which on Apple's M3 also stops the prefetcher that follows values. The bit belongs to the
// thread, so the caller gets its own back.
#ifndef BC_GUARD_H
#define BC_GUARD_H

#include "addon/scrub.h"

typedef struct {
  CpuFeatures cpu;
  bool has_set_dit;
} Guard;

#ifdef __aarch64__

// By number, since an assembler knows the name only with Armv8.4 enabled.
#define DIT_REGISTER "s3_3_c4_c2_5"
enum { DIT_BIT = 1 << 24 };

// The barrier keeps what follows from running ahead with the old value.
ALWAYS_INLINE bool dit_set_if_clear(void) {
  uint64_t before;
  __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(before));
  if (before & DIT_BIT) {
    return false;
  }
  __asm__ volatile("msr " DIT_REGISTER ", %0\n dsb nsh\n isb" : : "r"(before | DIT_BIT) : "memory");
  return true;
}

ALWAYS_INLINE void dit_clear(void) { __asm__ volatile("msr " DIT_REGISTER ", xzr" : : : "memory"); }

#else

ALWAYS_INLINE bool dit_set_if_clear(void) { return false; }
ALWAYS_INLINE void dit_clear(void) {}

#endif

ALWAYS_INLINE Guard guard_enter(CpuFeatures cpu) {
  return (Guard){cpu, cpu.dit && dit_set_if_clear()};
}

// Call it from the function that called the core, which used at most `stack_bytes`.
ALWAYS_INLINE void guard_leave(Guard guard, size_t stack_bytes) {
  scrub_stack(stack_bytes);
  scrub_registers(guard.cpu);
  if (guard.has_set_dit) {
    dit_clear();
  }
}

#endif
