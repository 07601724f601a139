// What the two addons share. Each has one export:
//
//   open(curve, backend) -> run, or undefined if that unit is absent or this CPU cannot run it
//   run(block: ArrayBuffer) -> status
//
// The build defines BC_UNITS as UNIT(curve, arch) for each unit that it links.
#ifndef BC_EXPORTS_H
#define BC_EXPORTS_H

#define NAPI_VERSION 8
#include <node_api.h>

#include "addon/cpu.h"
#include "addon/scrub.h"

static const struct {
  const char *curve;
  const char *arch;
  const char *backend;
} UNIT_NAMES[] = {
#define UNIT(curve, arch) {#curve, #arch, "native-" #arch},
    BC_UNITS
#undef UNIT
};

static inline napi_value throw_type_error(napi_env env, const char *message) {
  napi_throw_type_error(env, NULL, message);
  return NULL;
}

// Reads the arguments of `open`, and gives the unit's place in BC_UNITS, or -1.
static inline int find_unit(napi_env env, napi_callback_info call) {
  size_t count = 2;
  napi_value names[2];
  char curve[32];
  char backend[32];
  if (napi_get_cb_info(env, call, &count, names, NULL, NULL) != napi_ok ||
      napi_get_value_string_utf8(env, names[0], curve, sizeof curve, NULL) != napi_ok ||
      napi_get_value_string_utf8(env, names[1], backend, sizeof backend, NULL) != napi_ok) {
    throw_type_error(env, "open takes the names of a curve and a backend");
    return -1;
  }
  for (size_t i = 0; i < sizeof UNIT_NAMES / sizeof *UNIT_NAMES; i++) {
    if (strcmp(UNIT_NAMES[i].curve, curve) == 0 && strcmp(UNIT_NAMES[i].backend, backend) == 0) {
      return (int)i;
    }
  }
  return -1;
}

// Reads the argument of `run` and the function's `data`, or throws and gives NULL. Another thread
// could change a SharedArrayBuffer between a check and a use, and newer Node-API lets one through.
static inline void *read_block(napi_env env, napi_callback_info call, size_t size, void **data) {
  size_t count = 1;
  napi_value buffer;
  bool is_unshared;
  void *block;
  size_t length;
  if (napi_get_cb_info(env, call, &count, &buffer, NULL, data) != napi_ok ||
      napi_is_arraybuffer(env, buffer, &is_unshared) != napi_ok || !is_unshared ||
      napi_get_arraybuffer_info(env, buffer, &block, &length) != napi_ok || length != size) {
    return throw_type_error(env, "run takes an ArrayBuffer of the size of the I/O block");
  }
  return block;
}

static inline napi_value make_number(napi_env env, int number) {
  napi_value value;
  return napi_create_int32(env, number, &value) == napi_ok ? value : NULL;
}

static inline napi_value make_run(napi_env env, napi_callback run, const void *data) {
  napi_value function;
  const napi_status status =
      napi_create_function(env, "run", NAPI_AUTO_LENGTH, run, (void *)data, &function);
  return status == napi_ok ? function : NULL;
}

static inline napi_value export_open(napi_env env, napi_value exports, napi_callback open) {
  const napi_property_descriptor property = {
      .utf8name = "open", .method = open, .attributes = napi_enumerable};
  return napi_define_properties(env, exports, 1, &property) == napi_ok ? exports : NULL;
}

#endif
