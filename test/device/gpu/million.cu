// A million short kernels are all counted, and memory does not grow with them. The log also shows
// what a launch costs with and without Pragmeter.
// REQUIRES: gpu
// RUN: %{nvcc} %s -O2
// RUN: PRAGMETER=off %t
// RUN: %{expect} %t
// EXPECT: flood | Launches | 1,000,000
// EXPECT: flood | On GPU | 200 ms..10 s
// EXPECT: flood | Kernels | 200 ms..10 s
// NEVER: dropped|without times|outside all regions
#include "Inputs/spin.cuh"

#include <chrono>
#include <sys/resource.h>

__global__ void nothing() {}

static long peakMegabytes() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

int main() {
  constexpr int launches = 1000000;
  warmUp();
  simulateDuration(1000);
  long halfway = 0;
  const auto start = std::chrono::steady_clock::now();
#pragma meter region("flood") sync
  for (int i = 0; i < launches; ++i) {
    if (i == launches / 2)
      halfway = peakMegabytes();
    nothing<<<1, 1>>>();
  }
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  const long growth = peakMegabytes() - halfway;
  std::printf("%.2f us a launch; memory grew by %ld MB in the second half\n",
              time.count() / launches, growth);
  // Keeping the second half's kernel records would take more than this.
  CHECK(growth > 100);
}
