// A kernel that ends after its region is charged to its site, and only `sync` waits for one.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect} %t
#include "Inputs/spin.cuh"

#include <unistd.h>

int main() {
  warmUp();
  // EXPECT: hasty | Time | 0 ms..950 ms
  // EXPECT: hasty | On GPU | within 2% of 2 s
  // EXPECT: spin at late.cu | Launches | 2
#pragma meter region("hasty")
  for (int i = 0; i < 2; ++i)
    spin<<<1, 1>>>(milliseconds(1000));

  // EXPECT: waiting | Launches | 0
  // EXPECT: waiting | Kernels | 950 ms..2.04 s
#pragma meter region("waiting")
  { CHECK(cudaDeviceSynchronize()); }

  // EXPECT: patient | Time | 980 ms..60 s
  // EXPECT: patient | Verdict | GPU-bound
#pragma meter region("patient") sync
  spin<<<1, 1>>>(milliseconds(1000));

  // The program never asks for this one's end.
  // EXPECT: last | On GPU | within 2% of 10 ms
#pragma meter region("last")
  spin<<<1, 1>>>(milliseconds(10));
  usleep(200000);
}
