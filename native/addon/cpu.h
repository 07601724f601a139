// What this CPU and its operating system can run. Compile with no instruction-set flags.
#ifndef BC_CPU_H
#define BC_CPU_H

#include <stdbool.h>
#include <string.h>

typedef struct {
  bool avx;    // ymm registers exist and the OS saves them
  bool avx512; // the same for zmm0 to zmm31 and the mask registers
  bool pclmul; // with AVX2
  bool vpclmul;
  bool avx512_clmul; // all of the above, AVX-512 BW, DQ, VBMI and VBMI2, and GFNI
  bool pmull;
} CpuFeatures;

#if defined(__x86_64__)
#include <cpuid.h>

enum { XCR0_SSE_AVX = 0x06, XCR0_AVX512 = 0xe0 };

// The cpuid.h of a compiler too old for these instructions has no names for their bits.
enum { LEAF7_VBMI = 1 << 1, LEAF7_VBMI2 = 1 << 6, LEAF7_GFNI = 1 << 8, LEAF7_VPCLMULQDQ = 1 << 10 };

typedef struct {
  unsigned leaf1_ecx;
  unsigned leaf7_ebx;
  unsigned leaf7_ecx;
  unsigned saved_state; // as in XCR0
} CpuReport;

static inline bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

static inline CpuFeatures cpu_features_of(CpuReport report) {
  CpuFeatures cpu = {0};
  cpu.avx = has_all(report.leaf1_ecx, bit_AVX) && has_all(report.saved_state, XCR0_SSE_AVX);
  cpu.avx512 = cpu.avx && has_all(report.leaf7_ebx, bit_AVX512F | bit_AVX512VL) &&
               has_all(report.saved_state, XCR0_AVX512);
  cpu.pclmul =
      cpu.avx && has_all(report.leaf1_ecx, bit_PCLMUL) && has_all(report.leaf7_ebx, bit_AVX2);
  cpu.vpclmul = cpu.pclmul && has_all(report.leaf7_ecx, LEAF7_VPCLMULQDQ);
  cpu.avx512_clmul = cpu.avx512 && cpu.vpclmul &&
                     has_all(report.leaf7_ebx, bit_AVX512BW | bit_AVX512DQ) &&
                     has_all(report.leaf7_ecx, LEAF7_VBMI | LEAF7_VBMI2 | LEAF7_GFNI);
  return cpu;
}

#ifdef __APPLE__
// <sys/sysctl.h> does not compile in a source that defines _POSIX_C_SOURCE.
int sysctlbyname(const char *name, void *value, size_t *size, void *new_value, size_t new_size);

// macOS turns a thread's AVX-512 state on at its first use, so XCR0 does not tell. Kernels before
// 21.3 corrupt the mask registers on return from a signal (golang/go#49233); we ask for 22.
static inline unsigned cpu_saved_state(unsigned xcr0) {
  int offered = 0;
  char release[32] = {0};
  size_t sizes[] = {sizeof offered, sizeof release};
  const bool usable = sysctlbyname("hw.optional.avx512f", &offered, &sizes[0], NULL, 0) == 0 &&
                      sysctlbyname("kern.osrelease", release, &sizes[1], NULL, 0) == 0 && offered &&
                      strcmp(release, "22") >= 0;
  return usable ? xcr0 | XCR0_AVX512 : xcr0 & ~(unsigned)XCR0_AVX512;
}
#else
static inline unsigned cpu_saved_state(unsigned xcr0) { return xcr0; }
#endif

// CPUID traps to the hypervisor on a virtual machine, so ask once and keep the answer.
static inline CpuFeatures cpu_features(void) {
  CpuReport report = {0};
  unsigned eax, ebx, edx;
  __cpuid(1, eax, ebx, report.leaf1_ecx, edx);
  if (report.leaf1_ecx & bit_OSXSAVE) {
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    report.saved_state = cpu_saved_state(eax);
    __get_cpuid_count(7, 0, &eax, &report.leaf7_ebx, &report.leaf7_ecx, &edx);
  }
  return cpu_features_of(report);
}

#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

static inline CpuFeatures cpu_features(void) {
  return (CpuFeatures){.pmull = getauxval(AT_HWCAP) & HWCAP_PMULL};
}

#elif defined(__aarch64__) && defined(__APPLE__)

// Every Apple arm64 CPU has the cryptography extension.
static inline CpuFeatures cpu_features(void) { return (CpuFeatures){.pmull = true}; }

#elif defined(__aarch64__) && defined(_WIN32)
#include <windows.h>

static inline CpuFeatures cpu_features(void) {
  return (CpuFeatures){.pmull = IsProcessorFeaturePresent(PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE)};
}

#else

static inline CpuFeatures cpu_features(void) { return (CpuFeatures){0}; }

#endif

// `arch` is the name of a folder of native/arch.
static inline bool cpu_runs(CpuFeatures cpu, const char *arch) {
  return strcmp(arch, "portable") == 0 || (cpu.pclmul && strcmp(arch, "pclmul") == 0) ||
         (cpu.vpclmul && strcmp(arch, "vpclmul") == 0) ||
         (cpu.avx512_clmul && strcmp(arch, "avx512") == 0) ||
         (cpu.pmull && strcmp(arch, "pmull") == 0);
}

#endif
