// What this CPU and its operating system can run. Compile with no instruction-set flags.
#ifndef BC_CPU_H
#define BC_CPU_H

#include <stdbool.h>
#include <string.h>

typedef struct {
  bool avx;          // ymm registers exist and the OS saves them
  bool avx512;       // the same for zmm0 to zmm31 and the mask registers
  bool pclmul;       // with AVX2
  bool vpclmul;      // with the SHA extensions
  bool avx512_clmul; // all of the above, AVX-512 BW, DQ, VBMI and VBMI2, and GFNI
  bool pmull;
  bool dit; // arm64's switch for data-independent timing
} CpuFeatures;

#ifdef __APPLE__
// <sys/sysctl.h> does not compile in a source that defines _POSIX_C_SOURCE.
int sysctlbyname(const char *name, void *value, size_t *size, void *new_value, size_t new_size);

static inline bool system_offers(const char *feature) {
  int offered = 0;
  size_t size = sizeof offered;
  return sysctlbyname(feature, &offered, &size, NULL, 0) == 0 && offered;
}
#endif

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
  cpu.vpclmul = cpu.pclmul && has_all(report.leaf7_ecx, LEAF7_VPCLMULQDQ) &&
                has_all(report.leaf7_ebx, bit_SHA);
  cpu.avx512_clmul = cpu.avx512 && cpu.vpclmul &&
                     has_all(report.leaf7_ebx, bit_AVX512BW | bit_AVX512DQ) &&
                     has_all(report.leaf7_ecx, LEAF7_VBMI | LEAF7_VBMI2 | LEAF7_GFNI);
  return cpu;
}

#ifdef __APPLE__
// macOS turns a thread's AVX-512 state on at its first use, so XCR0 does not tell. Kernels before
// 21.3 corrupt the mask registers on return from a signal (golang/go#49233); we ask for 22.
static inline unsigned cpu_saved_state(unsigned xcr0) {
  char release[32] = {0};
  size_t size = sizeof release;
  const bool usable = system_offers("hw.optional.avx512f") &&
                      sysctlbyname("kern.osrelease", release, &size, NULL, 0) == 0 &&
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

#ifndef HWCAP_DIT // before glibc 2.28
#define HWCAP_DIT (1 << 24)
#endif

static inline CpuFeatures cpu_features(void) {
  const unsigned long offered = getauxval(AT_HWCAP);
  return (CpuFeatures){.pmull = offered & HWCAP_PMULL, .dit = offered & HWCAP_DIT};
}

#elif defined(__aarch64__) && defined(__APPLE__)

// Every Apple arm64 CPU has the cryptography extension.
static inline CpuFeatures cpu_features(void) {
  return (CpuFeatures){.pmull = true, .dit = system_offers("hw.optional.arm.FEAT_DIT")};
}

#elif defined(__aarch64__) && defined(_WIN32)
#include <windows.h>

// Windows has no feature number for DIT, but copies ID_AA64PFR0_EL1 to the registry. The reader is
// taken from the host's advapi32, so that the addon links no further library.
static inline bool registry_shows_dit(void) {
  typedef long ReadValue(HKEY, const char *, const char *, DWORD, DWORD *, void *, DWORD *);
  const HMODULE library = GetModuleHandleA("advapi32.dll");
  ReadValue *read_value =
      library ? (ReadValue *)(void (*)(void))GetProcAddress(library, "RegGetValueA") : NULL;
  unsigned long long features = 0;
  DWORD size = sizeof features;
  return read_value &&
         read_value(HKEY_LOCAL_MACHINE, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                    "CP 4020", RRF_RT_REG_QWORD, NULL, &features, &size) == 0 &&
         (features >> 48 & 15) != 0;
}

static inline CpuFeatures cpu_features(void) {
  return (CpuFeatures){.pmull = IsProcessorFeaturePresent(PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE),
                       .dit = registry_shows_dit()};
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
