// Each x86 backend is offered only with every feature that it needs, on CPUs that are not at hand.
// curves: gls254
// archs: pclmul
#include "addon/cpu.h"

static const struct {
  CpuReport missing;
  const char *fastest;
  bool has_zmm;
} CASES[] = {
    {{0}, "avx512", true},
    {{.leaf7_ecx = bit_GFNI}, "vpclmul", true},
    {{.leaf7_ecx = bit_AVX512VBMI}, "vpclmul", true},
    {{.leaf7_ecx = bit_AVX512VBMI2}, "vpclmul", true},
    {{.leaf7_ebx = bit_AVX512BW}, "vpclmul", true},
    {{.leaf7_ebx = bit_AVX512DQ}, "vpclmul", true},
    {{.leaf7_ebx = bit_AVX512VL}, "vpclmul", false},
    {{.leaf7_ebx = bit_AVX512F}, "vpclmul", false},
    {{.saved_state = 1 << 5}, "vpclmul", false},
    {{.saved_state = 1 << 6}, "vpclmul", false},
    {{.saved_state = 1 << 7}, "vpclmul", false},
    {{.leaf7_ecx = bit_VPCLMULQDQ}, "pclmul", true},
    {{.leaf7_ebx = bit_SHA}, "pclmul", true},
    {{.leaf7_ebx = bit_AVX2}, "portable", true},
    {{.leaf1_ecx = bit_PCLMUL}, "portable", true},
    {{.leaf1_ecx = bit_AVX}, "portable", false},
    {{.saved_state = 1 << 2}, "portable", false},
};

// Exits with the number of the first case that fails.
int main(void) {
  static const char *const ARCHS[] = {"avx512", "vpclmul", "pclmul", "pmull", "portable"};
  for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
    const CpuReport missing = CASES[i].missing;
    const CpuFeatures cpu = cpu_features_of((CpuReport){~missing.leaf1_ecx, ~missing.leaf7_ebx,
                                                        ~missing.leaf7_ecx, ~missing.saved_state});
    size_t first = 0;
    while (!cpu_runs(cpu, ARCHS[first])) {
      first++;
    }
    if (strcmp(ARCHS[first], CASES[i].fastest) != 0 || cpu.avx512 != CASES[i].has_zmm) {
      return (int)i + 1;
    }
  }
  return 0;
}
