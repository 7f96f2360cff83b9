// A kernel that ends after its region is charged to its site, and only `sync` waits for one.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect}
#include "Inputs/spin.cuh"

#include <unistd.h>

int main() {
  warmUp();
  // EXPECT: hasty | Time | 0 ms..200 ms
  // EXPECT: hasty | On GPU | 390 ms..440 ms
  // EXPECT: spin at late.cu | Launches | 2
#pragma meter region("hasty")
  for (int i = 0; i < 2; ++i)
    spin<<<1, 1>>>(milliseconds(200));

  // EXPECT: waiting | Launches | 0
  // EXPECT: waiting | Kernels | 190 ms..440 ms
#pragma meter region("waiting")
  { CHECK(cudaDeviceSynchronize()); }

  // EXPECT: patient | Time | 98 ms..1 s
  // EXPECT: patient | Verdict | GPU-bound
#pragma meter region("patient") sync
  spin<<<1, 1>>>(milliseconds(100));

  // The program never asks for this one's end.
  // EXPECT: last | On GPU | 9 ms..12 ms
#pragma meter region("last")
  spin<<<1, 1>>>(milliseconds(10));
  usleep(200000);
}
