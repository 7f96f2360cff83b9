/* inject.so. The driver loads it through CUDA_INJECTION64_PATH. It is also preloaded, because CUPTI
 * does not see NVRTC. Until a process uses either it does nothing, and the runtime is not loaded.
 */
#define _GNU_SOURCE
#include "runtime/device/cuda/injected/Injection.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

typedef void *Lookup(void *, const char *);
typedef pragmeter_nvrtc_compile Compile;

static const char compileName[] = "nvrtcCompileProgram";

__attribute__((noinline)) static Lookup *realDlsym(void) {
  /* Since glibc 2.34, and before that on x86-64, AArch64 and POWER. */
  static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17"};
  static Lookup *_Atomic real;
  for (size_t i = 0; !real && i < sizeof versions / sizeof *versions; ++i)
    real = (Lookup *)dlvsym(RTLD_NEXT, "dlsym", versions[i]);
  return real;
}

static void *inRuntime(const char *name) {
  const int programsErrno = errno;
  void *runtime = dlopen("libpragmeter.so.1", RTLD_NOW | RTLD_LOCAL);
  void *function = runtime ? realDlsym()(runtime, name) : NULL;
  static atomic_flag said = ATOMIC_FLAG_INIT;
  const char *error = function ? NULL : dlerror();
  if (error && !atomic_flag_test_and_set(&said))
    fprintf(stderr, "pragmeter: this process is not measured: %s\n", error);
  errno = programsErrno;
  return function;
}

EXPORTED int InitializeInjection(void) {
  __typeof__(&pragmeter_inject_cuda) start = inRuntime("pragmeter_inject_cuda");
  if (start)
    start();
  return 1;
}

static int timed(Compile *real, void *program, int count, const char *const *options) {
  __typeof__(&pragmeter_time_nvrtc) time = inRuntime("pragmeter_time_nvrtc");
  return time ? time(real, program, count, options) : real(program, count, options);
}

EXPORTED Compile nvrtcCompileProgram;

static Compile *compilerIn(const char *file) {
  void *library = file && *file ? dlopen(file, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  Compile *found = library ? (Compile *)realDlsym()(library, compileName) : NULL;
  if (library)
    dlclose(library);
  return found == nvrtcCompileProgram ? NULL : found;
}

static int noteNvrtc(struct dl_phdr_info *file, size_t size, void *name) {
  (void)size;
  const char *slash = strrchr(file->dlpi_name, '/');
  if (slash && strstr(slash, "/libnvrtc") && !strstr(slash, "builtins"))
    *(const char **)name = file->dlpi_name;
  return *(const char **)name != NULL;
}

/* For code that was linked with NVRTC. A Python extension's own copy is in no global scope. */
int nvrtcCompileProgram(void *program, int count, const char *const *options) {
  enum { InternalError = 11 };
  Dl_info caller;
  Compile *real =
      dladdr(__builtin_return_address(0), &caller) ? compilerIn(caller.dli_fname) : NULL;
  if (!real)
    real = (Compile *)realDlsym()(RTLD_NEXT, compileName);
  const char *loaded = NULL;
  if (!real && dl_iterate_phdr(noteNvrtc, (void *)&loaded))
    real = compilerIn(loaded);
  return real ? timed(real, program, count, options) : InternalError;
}

/* For code that looks it up, as ctypes does. A process may hold several releases of NVRTC. */
static Compile *_Atomic lookedUp[4];
#define STAND_IN(index)                                                                            \
  static int standIn##index(void *program, int count, const char *const *options) {                \
    return timed(lookedUp[index], program, count, options);                                        \
  }
STAND_IN(0)
STAND_IN(1)
STAND_IN(2)
STAND_IN(3)

__attribute__((noinline)) static void *lookUpCompiler(void *library) {
  static Compile *const standIns[] = {standIn0, standIn1, standIn2, standIn3};
  Compile *real = (Compile *)realDlsym()(library, compileName);
  if (real == nvrtcCompileProgram) /* The program must not find NVRTC where there is none. */
    real = (Compile *)realDlsym()(RTLD_NEXT, compileName);
  for (size_t i = 0; real && i < sizeof standIns / sizeof *standIns; ++i) {
    Compile *taken = NULL;
    if (atomic_compare_exchange_strong(&lookedUp[i], &taken, real) || taken == real)
      return (void *)standIns[i];
  }
  return (void *)real;
}

/* The real one takes the scope of RTLD_NEXT and RTLD_DEFAULT from its return address, so this must
 * be a tail call. The file is always optimised, and a test holds it to that. */
EXPORTED void *dlsym(void *restrict library, const char *restrict name) {
  if (library != RTLD_NEXT && strcmp(name, compileName) == 0)
    return lookUpCompiler(library);
  return realDlsym()(library, name);
}
