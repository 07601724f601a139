// The translation unit of the papers' algorithms. As for the core, include paths choose the curve
// and the architecture, and -DBC_UNIT names the only symbol that it exports.
#include "curve/curve.h"
#include "curve/sec1.h"
#include "left_to_right.h"
#include "method_list.h"
#include "secret_key.h"

#if CURVE_IS_GLS
#include "gls/lambda_window.h"
#include "gls/multicore.h"
#else
#include "koblitz/interleaved.h"
#include "koblitz/yu_xu.h"
#endif

static void method_default(Affine *r, const Request *request) {
  Projective product;
  curve_mul(&product, &request->scalar, &request->point);
  affine_from_projective(r, &product);
}

static void method_default_fixed_base(Affine *r, const Request *request) {
  Projective product;
  curve_mul_base(&product, &request->scalar);
  affine_from_projective(r, &product);
}

static const struct {
  Method *multiply;
  bool fixed_base;
  unsigned cores;
} METHODS[] = {
#define ENTRY(multiply, fixed_base, cores) {multiply, fixed_base, cores},
    FOR_EACH_METHOD(ENTRY)};

static bool is_generator_vartime(const Affine *p) {
  Affine difference;
  affine_set_generator(&difference);
  fe_add(&difference.x, &difference.x, &p->x);
  fe_add(&difference.y, &difference.y, &p->y);
  return fe_is_zero(&difference.x) && fe_is_zero(&difference.y);
}

// Every check that does not involve the scalar.
static int check_request_vartime(Request *request, const BcMethodBlock *block) {
  if (block->method >= sizeof METHODS / sizeof *METHODS) {
    return BC_NO_SUCH_METHOD;
  }
  const BcStatus status = sec1_decode_vartime(&request->point, block->point, block->point_length);
  if (status != BC_OK) {
    return status;
  }
  if (METHODS[block->method].fixed_base && !is_generator_vartime(&request->point)) {
    return BC_NOT_THE_GENERATOR;
  }
  const unsigned cores = METHODS[block->method].cores;
  const bool staffed =
      cores == 1 || (request->team && request->team->reserve(request->team, cores));
  return staffed ? BC_OK : BC_NO_THREADS;
}

// Not inlined, so that every frame that holds a secret lies below the binding's own.
__attribute__((noinline)) int BC_UNIT(BcMethodBlock *block, BcTeam *team) {
  Request request = {.team = team};
  const Mask in_range = read_secret_key(&request.scalar, block->scalar);
  wipe(block->scalar, sizeof block->scalar);
  __builtin_memset(block->result, 0, sizeof block->result);

  const int status = check_request_vartime(&request, block);
  if (status == BC_OK) {
    Affine product;
    METHODS[block->method].multiply(&product, &request);
    sec1_write((uint8_t *[]){block->result}, &product, NULL, false);
  }
  // A bad scalar is reported before anything else.
  const BcStatus refusal =
      conclude(in_range, BC_OK, BC_SECRET_OUT_OF_RANGE, block->result, sizeof block->result);
  return (int)select_word(in_range, (uint64_t)status, refusal);
}
