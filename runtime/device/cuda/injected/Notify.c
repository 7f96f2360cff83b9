/* notify.so. The runtime names it in CUDA_INJECTION64_PATH, so the driver calls it as it starts.
 * Other programs inherit that variable, and in those it does nothing. */
#define _GNU_SOURCE
#include "runtime/device/cuda/injected/Injection.h"

#include <dlfcn.h>
#include <errno.h>
#include <stddef.h>

__attribute__((visibility("default"))) int InitializeInjection(void) {
  const int programsErrno = errno;
  void *runtime = dlopen("libpragmeter.so.1", RTLD_LAZY | RTLD_NOLOAD);
  __typeof__(&pragmeter_cuda_starts) notify =
      runtime ? dlsym(runtime, "pragmeter_cuda_starts") : NULL;
  if (notify)
    notify();
  else
    dlerror(); /* The program must not find our failure there. */
  errno = programsErrno;
  return 1;
}
