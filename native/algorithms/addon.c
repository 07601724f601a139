// The addon of the papers' algorithms, whose export addon/exports.h describes.
//
// Each Node environment has its own team of threads, which ends with it. They are no libuv handles,
// so they keep nothing alive.
#define _POSIX_C_SOURCE 200809L // for pthread_sigmask
#include <stdlib.h>

#include "algorithms/team.h"
#include "addon/exports.h"

#define UNIT(curve, arch) BcMultiply bc_algorithms_##curve##_##arch;
BC_UNITS
#undef UNIT

#define UNIT(curve, arch) bc_algorithms_##curve##_##arch,
static BcMultiply *const UNITS[] = {BC_UNITS};

static napi_value run(napi_env env, napi_callback_info call) {
  Team *team;
  BcMultiply *const *multiply;
  BcMethodBlock *block = read_block(env, call, sizeof *block, (void **)&multiply);
  if (!block || napi_get_instance_data(env, (void **)&team) != napi_ok) {
    return NULL;
  }
  return make_number(env, team_multiply(team, *multiply, block));
}

static napi_value open_unit(napi_env env, napi_callback_info call) {
  Team *team;
  const int place = find_unit(env, call);
  if (place < 0 || napi_get_instance_data(env, (void **)&team) != napi_ok ||
      !cpu_runs(team->cpu, UNIT_NAMES[place].arch)) {
    return NULL;
  }
  return make_run(env, run, (const void *)&UNITS[place]);
}

static void dismiss(napi_env env, void *team, void *hint) {
  (void)env;
  (void)hint;
  team_close(team);
  free(team);
}

NAPI_MODULE_INIT() {
  Team *team = malloc(sizeof *team);
  if (!team || napi_set_instance_data(env, team, dismiss, NULL) != napi_ok) {
    free(team);
    napi_throw_error(env, NULL, "out of memory");
    return NULL;
  }
  team_open(team);
  return export_open(env, exports, open_unit);
}
