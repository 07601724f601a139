// Gives the linked unit each I/O block of a file, and prints a line of JSON for each.
//   driver taint FILE    with the secrets marked, under valgrind or MemorySanitizer
//   driver stack FILE    on a painted stack
#include "binding/block.h"
#include "marks.h"
#include "stack.h"
#include <stdio.h>
#include <string.h>

extern const BcUnit BC_UNIT;

static BcBlock block;

static void mark_secrets(void) {
  mark_secret(block.nonce, sizeof block.nonce);
  mark_secret(block.digest, sizeof block.digest);
  mark_secret(block.message, sizeof block.message);
  mark_secret(block.hash_key, sizeof block.hash_key);
  mark_secret(block.hash_state, BC_HASH_BYTES); // the rest is the length so far
  for (size_t i = 0; i < BC_MAX_BATCH; i++) {
    mark_secret(block.exchanges[i].secret_key, BC_MAX_BYTES);
  }
}

static const uint8_t *output_of(const BcExchange *exchange) {
  if (block.operation == BC_OP_HASH && block_count(&block) == BC_PIECE_BYTES) {
    return block.hash_state;
  }
  if (!block_is_batch(&block)) {
    return block.result;
  }
  return block.operation == BC_OP_PUBLIC_KEYS ? exchange->public_key : exchange->shared_secret;
}

// `tainted` says that every output that was not refused came out tainted.
static void print_taint(void) {
  mark_secrets();
  const unsigned before = reports();
  const int status = block_dispatch(&BC_UNIT, &block);
  printf("{\"reports\": %u, \"statuses\": [", reports() - before);
  const bool is_batch = block_is_batch(&block);
  bool tainted = true;
  for (size_t i = 0; i < (is_batch ? block.count[0] : 1); i++) {
    int verdict = is_batch ? block.exchanges[i].status : status;
    const bool followed = block.operation == BC_OP_CHECK_SECRET_KEY
                              ? is_secret(&verdict, sizeof verdict)
                              : is_secret(output_of(&block.exchanges[i]), BC_UNIT.field_bytes);
    mark_public(&verdict, sizeof verdict);
    tainted &= followed || verdict != BC_OK;
    printf("%s%d", i > 0 ? ", " : "", verdict);
  }
  printf("], \"tainted\": %s}\n", tainted ? "true" : "false");
}

static __attribute__((noinline)) void print_stack(void) {
  volatile uint64_t *window = stack_window();
  stack_paint(window);
  block_dispatch(&BC_UNIT, &block);
  const size_t depth = stack_depth(window);
  printf("{\"depth\": %zu, \"wiped\": %zu}\n", depth, block_stack_bytes(&BC_UNIT, &block));
}

int main(int count, char **arguments) {
  FILE *file = count == 3 ? fopen(arguments[2], "rb") : NULL;
  if (!file) {
    return 2;
  }
  while (fread(&block, sizeof block, 1, file) == 1) {
    (strcmp(arguments[1], "taint") == 0 ? print_taint : print_stack)();
  }
  return fclose(file);
}
