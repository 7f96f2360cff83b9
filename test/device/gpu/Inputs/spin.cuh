// A kernel that takes a known time, on a GPU and on the doubles alike.
#pragma once

#include "check.h"
#include "doubles.h"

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
inline uint64_t microseconds(uint64_t count) {
  simulateDuration(count * 1000);
  return count * 1000;
}

inline uint64_t milliseconds(uint64_t count) { return microseconds(count * 1000); }

/// The call is indirect, and so is no launch site.
inline void spinWithoutSite(uint64_t nanoseconds) {
  void *arguments[] = {&nanoseconds};
  const auto launch = static_cast<cudaError_t (*)(const void *, dim3, dim3, void **, size_t,
                                                  cudaStream_t)>(cudaLaunchKernel);
  CHECK(launch(reinterpret_cast<const void *>(spin), 1, 1, arguments, 0, nullptr));
}

/// Creates the context and loads the kernel, so that what follows pays for neither.
inline void warmUp() {
  spinWithoutSite(milliseconds(1));
  CHECK(cudaDeviceSynchronize());
}
