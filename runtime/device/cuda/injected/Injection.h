/* What the libraries that the driver loads call in the runtime: notify.so, and inject.so, which
 * `pragmeter run --gpu` puts into a program. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef int pragmeter_nvrtc_compile(void *program, int count, const char *const *options);

/* CUDA is starting. */
__attribute__((visibility("default"))) void pragmeter_cuda_starts(void);
/* The same, and the driver's calls are to be regions. */
__attribute__((visibility("default"))) void pragmeter_inject_cuda(void);
/* Calls `compile`, in a region. */
__attribute__((visibility("default"))) int pragmeter_time_nvrtc(pragmeter_nvrtc_compile *compile,
                                                                void *program, int count,
                                                                const char *const *options);

#ifdef __cplusplus
}
#endif
