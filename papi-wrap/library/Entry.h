// What libpapi_wrap calls in the runtime. The runtime itself takes none of papi-wrap's names, so a
// program may keep the original library beside it.
#pragma once

#include <pragmeter/abi.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

PRAGMETER_API void pragmeter_collectors_linked(void);
/// Returns -1 if memory has run out.
PRAGMETER_API int pragmeter_collector_new(const char *name, size_t length);
/// `thread` is the caller's number in the outermost OpenMP team, or -1 in serial code.
PRAGMETER_API void pragmeter_collector_start(int64_t handle, int thread);
PRAGMETER_API void pragmeter_collector_stop(int64_t handle);
PRAGMETER_API double pragmeter_collector_seconds(int64_t handle);
PRAGMETER_API void pragmeter_collectors_print(int threads);
PRAGMETER_API void pragmeter_collectors_print_table(void);

#ifdef __cplusplus
}
#endif
