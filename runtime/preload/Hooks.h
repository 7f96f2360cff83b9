/* What preload.so calls in the runtime. */
#pragma once

#include <pragmeter/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Whether a thread that is about to be created should call pragmeter_preload_thread() first. */
PRAGMETER_API int pragmeter_preload_follows_threads(void);
PRAGMETER_API void pragmeter_preload_thread(void);
/* Before each dlsym(), which is the first that we see of a library that dlopen() has loaded. */
PRAGMETER_API void pragmeter_preload_lookup(void);

/* These are safe in a signal handler, and in a child of vfork. */
PRAGMETER_API void pragmeter_preload_exit(void);
PRAGMETER_API void pragmeter_preload_exec(void);
PRAGMETER_API void pragmeter_preload_exec_failed(void);

#ifdef __cplusplus
}
#endif
