// Running blocks on the host's thread pool:
//
//   queue(blocks: Uint8Array, done: (copy: ArrayBuffer) => void)
//
// The thread works on a copy that JavaScript cannot reach until `done`, so nothing can change or
// free it meanwhile. The copy is wiped afterwards, even if its worker has ended and `done` never
// ran.
#ifndef BC_QUEUE_H
#define BC_QUEUE_H

#include "addon/exports.h"
#include "addon/runner.h"

// It lies in the copy's ArrayBuffer, after the blocks.
typedef struct {
  const Runner *runner;
  BcBlock *blocks;
  size_t count;
  napi_ref copy;
  napi_ref done;
  napi_async_work work;
} Job;

static void job_execute(napi_env env, void *data) {
  (void)env;
  const Job *job = data;
  for (size_t i = 0; i < job->count; i++) {
    runner_run(job->runner, &job->blocks[i]);
  }
}

static void job_release(napi_env env, const Job *job) {
  if (job->work) {
    napi_delete_async_work(env, job->work);
  }
  if (job->done) {
    napi_delete_reference(env, job->done);
  }
  if (job->copy) {
    napi_delete_reference(env, job->copy);
  }
}

static void job_complete(napi_env env, napi_status status, void *data) {
  (void)status; // no job is cancelled
  const Job job = *(Job *)data;
  wipe(data, sizeof job);
  void *blocks = job.blocks;
  size_t length = job.count * sizeof(BcBlock);
  napi_value copy;
  napi_value done;
  if (napi_get_reference_value(env, job.copy, &copy) == napi_ok &&
      napi_get_reference_value(env, job.done, &done) == napi_ok) {
    napi_call_function(env, copy, done, 1, &copy, NULL);
    // `done` could have detached the buffer.
    napi_get_arraybuffer_info(env, copy, &blocks, &length);
  }
  if (length > 0) {
    wipe(blocks, length);
  }
  job_release(env, &job);
}

static napi_value queue_blocks(napi_env env, napi_callback_info call) {
  enum { BLOCKS, DONE, ARGUMENTS };
  size_t count = ARGUMENTS;
  napi_value arguments[ARGUMENTS];
  void *runner;
  napi_typedarray_type type;
  size_t length;
  void *blocks;
  napi_valuetype done_type;
  if (napi_get_cb_info(env, call, &count, arguments, NULL, &runner) != napi_ok ||
      napi_get_typedarray_info(env, arguments[BLOCKS], &type, &length, &blocks, NULL, NULL) !=
          napi_ok ||
      type != napi_uint8_array || length == 0 || length % sizeof(BcBlock) != 0 ||
      napi_typeof(env, arguments[DONE], &done_type) != napi_ok || done_type != napi_function) {
    return throw_type_error(env, "queue takes a Uint8Array of whole I/O blocks, and a function");
  }

  const size_t padded = (length + sizeof(Job) - 1) / sizeof(Job) * sizeof(Job);
  void *memory;
  napi_value copy;
  napi_value name;
  if (napi_create_arraybuffer(env, padded + sizeof(Job), &memory, &copy) == napi_ok) {
    Job *job = (Job *)memory + padded / sizeof(Job);
    *job = (Job){.runner = runner, .blocks = memory, .count = length / sizeof(BcBlock)};
    __builtin_memcpy(memory, blocks, length);
    scrub_registers(job->runner->cpu);
    if (napi_create_reference(env, copy, 1, &job->copy) == napi_ok &&
        napi_create_reference(env, arguments[DONE], 1, &job->done) == napi_ok &&
        napi_create_string_utf8(env, "binary-curves", NAPI_AUTO_LENGTH, &name) == napi_ok &&
        napi_create_async_work(env, NULL, name, job_execute, job_complete, job, &job->work) ==
            napi_ok &&
        napi_queue_async_work(env, job->work) == napi_ok) {
      return NULL;
    }
    wipe(memory, length);
    job_release(env, job);
  }
  napi_throw_error(env, NULL, "the batch could not be queued");
  return NULL;
}

#endif
