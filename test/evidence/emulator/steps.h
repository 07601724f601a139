// Steps through code an instruction at a time, and hashes what a cache or a branch predictor could
// see: each instruction's address, and every register from which it forms a data address.
#ifndef BC_STEPS_H
#define BC_STEPS_H

#include <stdint.h>

enum { TRAP_STACK_TOP = 0x90000, TRAP_FLAG = 0x100 };

extern const uint8_t text_start[];

// What an instruction forms its address from. emulator.ts reads that off a listing.
typedef struct {
  uint16_t general; // a bit for each register
  uint8_t mask;     // the register's number
  uint8_t lanes;    // how many of its bits count, or 0 without a mask
} AddressRegisters;

typedef struct {
  uint64_t vectors[32][8];
  uint64_t masks[8];
} VectorState;

static inline void save_vectors(VectorState *state) {
  __asm__ volatile(".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,"
                   "27,28,29,30,31\n"
                   "vmovdqu64 %%zmm\\r, 64 * \\r(%1)\n"
                   ".endr\n"
                   ".irp r,0,1,2,3,4,5,6,7\n"
                   "kmovq %%k\\r, 2048 + 8 * \\r(%1)\n"
                   ".endr"
                   : "=m"(*state)
                   : "r"(state));
}

typedef struct {
  uint64_t general[16];
  uint64_t instruction, segment, flags, stack; // pushed by the CPU
} Trap;

static struct {
  const AddressRegisters *registers; // for each byte of code
  uint64_t count, hash;
} steps;

static void absorb(uint64_t value) {
  steps.hash = (steps.hash ^ steps.hash >> 32 ^ value) * 0x9e3779b97f4a7c15;
}

void on_step(const Trap *trap) {
  steps.count++;
  absorb(trap->instruction);
  absorb(trap->stack);
  const AddressRegisters registers = steps.registers[trap->instruction - (uintptr_t)text_start];
  for (uint32_t rest = registers.general; rest; rest &= rest - 1) {
    absorb(trap->general[__builtin_ctz(rest)]);
  }
  if (registers.lanes) {
    VectorState state;
    save_vectors(&state);
    absorb(state.masks[registers.mask] << (64 - registers.lanes));
  }
}

void step_trap(void);

// The trap has a stack of its own, since the core keeps data below its stack pointer. Any other
// exception finds no handler, and ends the machine.
static void prepare_steps(const AddressRegisters *registers) {
  steps.registers = registers;
  static uint64_t segments[4] = {0, 0x00209b0000000000}; // as in boot.S, then the task
  static uint32_t task[26] = {[9] = TRAP_STACK_TOP};
  static uint64_t gates[4];
  const uint64_t handler = (uintptr_t)step_trap;
  segments[2] = (uint64_t)0x89 << 40 | (uintptr_t)task << 16 | (sizeof task - 1);
  gates[2] = handler >> 16 << 48 | (uint64_t)0x8e01 << 32 | 8 << 16 | (handler & 0xffff);
  const struct __attribute__((packed)) {
    uint16_t limit;
    const void *base;
  } tables[] = {{sizeof segments - 1, segments}, {sizeof gates - 1, gates}};
  __asm__ volatile("lgdt %0\nlidt %1\nltr %w2"
                   :
                   : "m"(tables[0]), "m"(tables[1]), "r"(16)
                   : "memory");
}

static inline __attribute__((always_inline)) void set_flags(uint64_t flags) {
  __asm__ volatile("push %0\npopfq" : : "r"(flags) : "cc", "memory");
}

#endif
