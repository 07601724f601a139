// Runs I/O blocks as the addon does, on a machine with no operating system, and prints a line of
// JSON for each. Compile with -mgeneral-regs-only, so that all vector state is the core's.
#include "../ct/stack.h"
#include "addon/runner.h"
#include "steps.h"

extern const BcUnit BC_UNIT;

// What emulator.ts puts after the program. The table of steps.h follows it.
extern const struct {
  uint32_t count;
  enum { ANSWER, MEASURE, STEP } mode;
  BcBlock blocks[][2]; // a request, then the block as it should be afterwards
} input;

enum { CONSOLE_PORT = 0xe9, POWER_PORT = 0x8900 };

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's part.
void *memcpy(void *to, const void *from, size_t length) {
  void *next = to;
  __asm__ volatile("rep movsb" : "+D"(next), "+S"(from), "+c"(length) : : "memory");
  return to;
}

void *memset(void *memory, int byte, size_t length) {
  void *next = memory;
  __asm__ volatile("rep stosb" : "+D"(next), "+c"(length) : "a"(byte) : "memory");
  return memory;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void send(uint16_t port, const char *text) {
  for (; *text; text++) {
    __asm__ volatile("outb %0, %1" : : "a"(*text), "d"(port));
  }
}

static void print(const char *label, uint64_t number) {
  char digits[21] = {0};
  char *first = digits + 20;
  do {
    *--first = (char)('0' + number % 10);
    number /= 10;
  } while (number > 0);
  send(CONSOLE_PORT, label);
  send(CONSOLE_PORT, first);
}

static size_t count_differences(const void *a, const void *b, size_t length) {
  size_t count = 0;
  for (size_t i = 0; i < length; i++) {
    count += ((const uint8_t *)a)[i] != ((const uint8_t *)b)[i];
  }
  return count;
}

// The bytes of the vector and mask registers that are not zero.
static size_t count_register_bytes(void) {
  static const VectorState zeros;
  VectorState state;
  save_vectors(&state);
  return count_differences(&state, &zeros, sizeof state);
}

// 0 on a correct CPU.
static uint8_t affine_of_zero(void) {
  uint32_t bytes;
  __asm__ volatile("vpxor %%xmm0, %%xmm0, %%xmm0\n"
                   "vgf2p8affineqb $0, %%xmm0, %%xmm0, %%xmm0\n"
                   "vmovd %%xmm0, %0"
                   : "=r"(bytes));
  return (uint8_t)bytes;
}

static BcBlock block;

// With the addon's wiping.
static void answer(const Runner *runner, const BcBlock *expected) {
  print("{\"status\": ", runner_run(runner, &block));
  print(", \"leftover\": ", count_register_bytes());
  print(", \"wrong\": ", count_differences(&block, expected, sizeof block));
}

// The core alone: how deep it goes, and what it leaves in registers.
static __attribute__((noinline)) void measure(void) {
  volatile uint64_t *window = stack_window();
  stack_paint(window);
  block_dispatch(&BC_UNIT, &block);
  print("{\"depth\": ", stack_depth(window));
  print(", \"wiped\": ", block_stack_bytes(&BC_UNIT, &block));
  print(", \"leftover\": ", count_register_bytes());
}

static void step(void) {
  steps.count = steps.hash = 0;
  set_flags(TRAP_FLAG);
  block_dispatch(&BC_UNIT, &block);
  set_flags(0);
  print("{\"steps\": ", steps.count);
  print(", \"trace\": ", steps.hash >> 11); // all that a double holds
}

void guest_main(void) {
  const Runner runner = {&BC_UNIT, cpu_features()};
  prepare_steps((const AddressRegisters *)input.blocks[input.count]);
  print("\n{\"affineOfZero\": ", affine_of_zero());
  send(CONSOLE_PORT, "}\n");
  for (size_t i = 0; runner.cpu.avx512_clmul && i < input.count; i++) {
    block = input.blocks[i][0];
    if (input.mode == ANSWER) {
      answer(&runner, &input.blocks[i][1]);
    } else {
      (input.mode == MEASURE ? measure : step)();
    }
    send(CONSOLE_PORT, "}\n");
  }
  send(POWER_PORT, "Shutdown");
}
