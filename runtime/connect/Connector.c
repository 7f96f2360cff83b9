/* connect.so, which Kokkos and NVTX load through their variables. Children inherit those, so it
 * does nothing in a process that does not hold the runtime.
 */
#include "runtime/connect/Connector.h"

#include <dlfcn.h>
#include <errno.h>
#include <stddef.h>

#define EXPORTED __attribute__((visibility("default")))

static void *inRuntime(const char *name) {
  const int programsErrno = errno;
  void *runtime = dlopen("libpragmeter.so.1", RTLD_LAZY | RTLD_NOLOAD);
  void *function = runtime ? dlsym(runtime, name) : NULL;
  if (!function)
    dlerror();
  errno = programsErrno;
  return function;
}

EXPORTED int InitializeInjectionNvtx2(const void *(*exportTable)(pragmeter_u32)) {
  __typeof__(&pragmeter_connect_nvtx) connect = inRuntime("pragmeter_connect_nvtx");
  return connect && connect(exportTable);
}

static const struct pragmeter_kokkos_tool *kokkos;

/* Kokkos calls this first. Its arguments are of no use here. */
EXPORTED void kokkosp_init_library(void) {
  __typeof__(&pragmeter_connect_kokkos) connect = inRuntime("pragmeter_connect_kokkos");
  kokkos = connect ? connect() : NULL;
}

#define FORWARD(name, member, parameters, ...)                                                     \
  EXPORTED void kokkosp_##name parameters {                                                        \
    if (kokkos)                                                                                    \
      kokkos->member(__VA_ARGS__);                                                                 \
  }
#define FORWARD_KERNELS(kind)                                                                      \
  FORWARD(begin_parallel_##kind, begin,                                                            \
          (const char *label, pragmeter_u32 device, pragmeter_u64 *kernel), label, device, kernel) \
  FORWARD(end_parallel_##kind, end, (pragmeter_u64 kernel), kernel)

FORWARD_KERNELS(for)
FORWARD_KERNELS(reduce)
FORWARD_KERNELS(scan)
FORWARD(push_profile_region, push, (const char *label), label)
FORWARD(pop_profile_region, pop, (void), )

EXPORTED void kokkosp_request_tool_settings(pragmeter_u32 count, void *settings) {
  pragmeter_decline_fences(count, settings);
}
