// One curve's WebAssembly module.
//
// The core is included and not linked, so that the compiler sees through its table of entry points.
//
// A module is downloaded, so only the field and the multiplications are compiled for speed. The
// larger Koblitz curves have room in a bundle for the field alone, which is nearly all of their
// time.
#include "field/field.h"
#if !CURVE_IS_KOBLITZ || FIELD_BITS < 283
#include "curve/curve.h"
#endif

#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include "binding/block.h"
#include "unit.c"
#pragma clang attribute pop

typedef BcBlock IoBlock;
#include "binding/wasm.h"

ALWAYS_INLINE int serve(IoBlock *block) { return block_run(&BC_UNIT, block); }

ALWAYS_INLINE size_t stack_bytes_used(const IoBlock *block) {
  return block_stack_bytes(&BC_UNIT, block);
}
