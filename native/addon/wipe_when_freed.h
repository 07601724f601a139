// For secrets that wait in JavaScript, whose worker may be ended before its `finally` runs:
//
//   wipeWhenFreed(bytes: Uint8Array)
//
// Its whole ArrayBuffer is wiped when that view is collected, or when its environment ends.
#ifndef BC_WIPE_WHEN_FREED_H
#define BC_WIPE_WHEN_FREED_H

#include "addon/exports.h"

// A buffer that has been detached has length 0.
static void view_freed(napi_env env, void *reference, void *hint) {
  (void)hint;
  napi_value buffer;
  void *bytes;
  size_t length;
  if (napi_get_reference_value(env, reference, &buffer) == napi_ok &&
      napi_get_arraybuffer_info(env, buffer, &bytes, &length) == napi_ok && length > 0) {
    wipe(bytes, length);
  }
  napi_delete_reference(env, reference);
}

static napi_value wipe_when_freed(napi_env env, napi_callback_info call) {
  size_t count = 1;
  napi_value view;
  napi_typedarray_type type;
  napi_value buffer;
  bool is_unshared;
  if (napi_get_cb_info(env, call, &count, &view, NULL, NULL) != napi_ok ||
      napi_get_typedarray_info(env, view, &type, NULL, NULL, &buffer, NULL) != napi_ok ||
      type != napi_uint8_array || napi_is_arraybuffer(env, buffer, &is_unshared) != napi_ok ||
      !is_unshared) {
    return throw_type_error(env, "wipeWhenFreed takes a Uint8Array that is not shared");
  }
  // The reference keeps the buffer until the view's finalizer has run.
  napi_ref reference;
  if (napi_create_reference(env, buffer, 1, &reference) == napi_ok) {
    if (napi_add_finalizer(env, view, reference, view_freed, NULL, NULL) == napi_ok) {
      return NULL;
    }
    napi_delete_reference(env, reference);
  }
  napi_throw_error(env, NULL, "the bytes could not be watched");
  return NULL;
}

#endif
