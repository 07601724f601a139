// 64-bit Windows.
#ifndef BC_SYSROOT_WINDOWS_H
#define BC_SYSROOT_WINDOWS_H

#include <stddef.h>

typedef int BOOL;
typedef unsigned long DWORD;
typedef void *HANDLE, *HMODULE, *HKEY;
typedef void (*FARPROC)(void);
typedef struct {
  void *opaque;
} SRWLOCK, CONDITION_VARIABLE;

#define INFINITE 0xffffffffUL
#define HKEY_LOCAL_MACHINE ((HKEY)0xffffffff80000002ULL)
enum {
  DLL_PROCESS_ATTACH = 1,
  PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE = 30,
  RRF_RT_REG_QWORD = 0x40
};

BOOL IsProcessorFeaturePresent(DWORD feature);
HMODULE GetModuleHandleA(const char *name);
FARPROC GetProcAddress(HMODULE module, const char *name);

HANDLE CreateThread(void *security, size_t stack_bytes, DWORD (*start)(void *), void *data,
                    DWORD flags, DWORD *id);
DWORD WaitForSingleObject(HANDLE object, DWORD milliseconds);
BOOL CloseHandle(HANDLE object);

void AcquireSRWLockExclusive(SRWLOCK *lock);
void ReleaseSRWLockExclusive(SRWLOCK *lock);
void WakeConditionVariable(CONDITION_VARIABLE *condition);
BOOL SleepConditionVariableSRW(CONDITION_VARIABLE *condition, SRWLOCK *lock, DWORD milliseconds,
                               DWORD flags);

#endif
