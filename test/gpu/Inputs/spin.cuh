// A kernel that takes a known time, on a GPU and on the doubles alike.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>

extern "C" __attribute__((weak)) void doubleKernelTakes(uint64_t nanoseconds);

#define CHECK(call)                                                                                \
  do {                                                                                             \
    if (const int status = (call)) {                                                               \
      std::fprintf(stderr, "%s gave %d\n", #call, status);                                         \
      std::exit(1);                                                                                \
    }                                                                                              \
  } while (0)

__device__ inline uint64_t now() {
  uint64_t nanoseconds;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
  return nanoseconds;
}

__global__ void spin(uint64_t nanoseconds) {
  for (const uint64_t start = now(); now() - start < nanoseconds;) {
  }
}

/// The argument of `spin`.
inline uint64_t milliseconds(uint64_t count) {
  if (doubleKernelTakes)
    doubleKernelTakes(count * 1000000);
  return count * 1000000;
}

/// Creates the context and loads the kernel, so that what follows pays for neither.
inline void warmUp() {
  uint64_t time = milliseconds(1);
  void *arguments[] = {&time};
  const auto launch = static_cast<cudaError_t (*)(const void *, dim3, dim3, void **, size_t,
                                                  cudaStream_t)>(cudaLaunchKernel);
  CHECK(launch(reinterpret_cast<const void *>(spin), 1, 1, arguments, 0, nullptr));
  CHECK(cudaDeviceSynchronize());
}
