/* What connect.so calls in the runtime. */
#pragma once

#include <pragmeter/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

struct pragmeter_kokkos_tool {
  void (*begin)(const char *label, pragmeter_u32 device, pragmeter_u64 *kernel);
  void (*end)(pragmeter_u64 kernel);
  void (*push)(const char *label);
  void (*pop)(void);
};
PRAGMETER_API const struct pragmeter_kokkos_tool *pragmeter_connect_kokkos(void);

/* Kokkos would wait for the GPU around each kernel. Its settings start with that flag. */
static inline void pragmeter_decline_fences(pragmeter_u32 count, void *settings) {
  if (count)
    *(unsigned char *)settings = 0;
}

/* As InitializeInjectionNvtx2. Only a runtime that was built with the CUDA toolkit has it. */
PRAGMETER_API int pragmeter_connect_nvtx(const void *(*exportTable)(pragmeter_u32 id));

#ifdef __cplusplus
}
#endif
