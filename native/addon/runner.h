// Running a block natively, on whichever thread.
#ifndef BC_RUNNER_H
#define BC_RUNNER_H

#include "addon/guard.h"
#include "binding/block.h"

typedef struct {
  const BcUnit *unit;
  CpuFeatures cpu; // what guard.h needs to know
} Runner;

static inline int runner_run(const Runner *runner, BcBlock *block) {
  const Guard guard = guard_enter(runner->cpu);
  const int status = block_run(runner->unit, block);
  guard_leave(guard, block_stack_bytes(runner->unit, block));
  return status;
}

#endif
