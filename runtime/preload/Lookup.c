/* Tells the runtime of each dlsym(), so that it finds an MPI that Python or Julia has loaded before
 * they call it. What dlsym() and dlopen() do depends on who calls them, so the one is entered by a
 * jump, and the other, of which we would need the end, is left alone.
 */
#define _GNU_SOURCE
#include "runtime/preload/Hooks.h"

#include <dlfcn.h>

#if defined(__x86_64__)
#define FIRST_VERSION "GLIBC_2.2.5"
#define BODY                                                                                       \
  "endbr64; push %rdi; .cfi_adjust_cfa_offset 8; push %rsi; .cfi_adjust_cfa_offset 8;"             \
  "push %rax; .cfi_adjust_cfa_offset 8; call beforeLookup; pop %rsi; .cfi_adjust_cfa_offset -8;"   \
  "pop %rsi; .cfi_adjust_cfa_offset -8; pop %rdi; .cfi_adjust_cfa_offset -8; jmp *%rax;"
#else
#define FIRST_VERSION "GLIBC_2.17"
#define BODY                                                                                       \
  "hint 34; stp x29, x30, [sp, -32]!; .cfi_def_cfa_offset 32; .cfi_offset 29, -32;"                \
  ".cfi_offset 30, -24; mov x29, sp; stp x0, x1, [sp, 16]; bl beforeLookup; mov x16, x0;"          \
  "ldp x0, x1, [sp, 16]; ldp x29, x30, [sp], 32; .cfi_def_cfa_offset 0; .cfi_restore 29;"          \
  ".cfi_restore 30; br x16;"
#endif

__asm__(".pushsection .text; .globl dlsym; .type dlsym, %function; .p2align 4;"
        "dlsym: .cfi_startproc;" BODY ".cfi_endproc; .size dlsym, . - dlsym; .popsection");

/* Sanitizers and allocators look symbols up before anything else is ready. */
static _Atomic _Bool isReady;
__attribute__((constructor)) static void getReady(void) { isReady = 1; }

/* Returns the next dlsym(). */
__attribute__((used)) void *beforeLookup(void) {
  static void *_Atomic next;
  if (!next) {
    /* Only a look-up with no version finds another library's wrapper. */
    __typeof__(&dlsym) original = dlvsym(RTLD_NEXT, "dlsym", FIRST_VERSION);
    next = original(RTLD_NEXT, "dlsym");
  }
  if (isReady)
    pragmeter_preload_lookup();
  return next;
}
