// Prints PSTATE.DIT as the core and the papers' workers see it, and as their caller does
// afterwards. The caller starts with the bit set if there is an argument.
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <sys/auxv.h>

// Older qemus emulate the bit without reporting it. This reports it as Linux does, from the CPU.
static unsigned long getauxval_as_linux(unsigned long type) {
  unsigned long features;
  __asm__("mrs %0, id_aa64pfr0_el1" : "=r"(features));
  return getauxval(type) | (type == AT_HWCAP && (features >> 48 & 15) ? HWCAP_DIT : 0);
}
#define getauxval getauxval_as_linux

#include "addon/runner.h"
#include "algorithms/team.h"

// Without the feature, reading the bit is an illegal instruction.
static int read_dit(void) {
  uint64_t value = 0;
  if (getauxval(AT_HWCAP) & HWCAP_DIT) {
    __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(value));
  }
  return value != 0;
}

static BcStatus report(const uint8_t *secret_key) {
  (void)secret_key;
  return (BcStatus)read_dit();
}

static void report_from_core(void *seen, unsigned core) { ((int *)seen)[core] = read_dit(); }

static int run_on_two_cores(BcMethodBlock *block, BcTeam *team) {
  (void)block;
  int seen[2] = {0};
  if (team->reserve(team, 2)) {
    team->run(team, report_from_core, seen, 2);
  }
  return printf("\"methods\": [%d, %d], ", seen[0], seen[1]);
}

int main(int count, char **arguments) {
  (void)arguments;
  if (count > 1) {
    dit_set_if_clear();
  }
  static const BcUnit unit = {.check_secret_key = report, .check_stack_bytes = 64};
  static BcBlock block = {.operation = BC_OP_CHECK_SECRET_KEY};
  printf("{\"core\": %d, ", runner_run(&(Runner){&unit, cpu_features()}, &block));
  printf("\"afterCore\": %d, ", read_dit());

  static Team team;
  team_open(&team);
  team_multiply(&team, run_on_two_cores, NULL);
  team_close(&team);
  printf("\"afterMethods\": %d}\n", read_dit());
  return 0;
}
