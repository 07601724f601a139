// The core's addon. Beyond what exports.h describes, `run` has these properties:
//
//   stackWords, batchStackWords   the most stack that a call uses, in words of a pointer's size
//   queue                         see queue.h
//   wipeWhenFreed                 see wipe_when_freed.h
//
// The block belongs to the caller and nothing here is mutable, so workers share no state.
#include "addon/exports.h"
#include "addon/queue.h"
#include "addon/runner.h"
#include "addon/wipe_when_freed.h"

#define UNIT(curve, arch) extern const BcUnit bc_##curve##_##arch;
BC_UNITS
#undef UNIT

// A runner for each kind of CPU remembers the CPU's answer without any storage.
enum { BASELINE, AVX, AVX512, DIT, CPU_KINDS };

static const Runner RUNNERS[][CPU_KINDS] = {
#define UNIT(curve, arch)                                                                          \
  {{&bc_##curve##_##arch, {.avx = false}},                                                         \
   {&bc_##curve##_##arch, {.avx = true}},                                                          \
   {&bc_##curve##_##arch, {.avx = true, .avx512 = true}},                                          \
   {&bc_##curve##_##arch, {.dit = true}}},
    BC_UNITS
#undef UNIT
};

static napi_value run(napi_env env, napi_callback_info call) {
  void *runner;
  BcBlock *block = read_block(env, call, sizeof *block, &runner);
  return block ? make_number(env, runner_run(runner, block)) : NULL;
}

static napi_value make_words(napi_env env, size_t bytes) {
  return make_number(env, (int)(bytes / sizeof(void *)));
}

static napi_value open_unit(napi_env env, napi_callback_info call) {
  const int place = find_unit(env, call);
  if (place < 0) {
    return NULL;
  }
  const CpuFeatures cpu = cpu_features();
  if (!cpu_runs(cpu, UNIT_NAMES[place].arch)) {
    return NULL;
  }
  const Runner *runner = &RUNNERS[place][cpu.avx512 ? AVX512
                                         : cpu.avx  ? AVX
                                         : cpu.dit  ? DIT
                                                    : BASELINE];
  const napi_value function = make_run(env, run, runner);
  const napi_property_descriptor properties[] = {
      {.utf8name = "stackWords", .value = make_words(env, runner->unit->stack_bytes)},
      {.utf8name = "batchStackWords", .value = make_words(env, runner->unit->batch_stack_bytes)},
      {.utf8name = "queue", .method = queue_blocks, .data = (void *)runner},
      {.utf8name = "wipeWhenFreed", .method = wipe_when_freed},
  };
  const size_t count = sizeof properties / sizeof *properties;
  return napi_define_properties(env, function, count, properties) == napi_ok ? function : NULL;
}

NAPI_MODULE_INIT() { return export_open(env, exports, open_unit); }
