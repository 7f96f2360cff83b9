// The driver reads CUDA_VISIBLE_DEVICES once, as it starts. Pragmeter must leave that moment to the
// program, which may choose its GPU in `main`. One GPU shows it: `main` hides it, or reveals it.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %t -1
// RUN: %{expect} env CUDA_VISIBLE_DEVICES=-1 %t "${CUDA_VISIBLE_DEVICES-0}"
#include "Inputs/spin.cuh"

#include <cstring>

int main(int, char **argv) {
#pragma meter region("choosing")
  setenv("CUDA_VISIBLE_DEVICES", argv[1], 1);

  int count = 0;
  const bool seesGpu = cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
  if (seesGpu == (std::strcmp(argv[1], "-1") == 0)) {
    std::printf("wrong: CUDA_VISIBLE_DEVICES=%s came too late; the driver had started\n", argv[1]);
    return 1;
  }
  if (!seesGpu)
    return 0;

  // EXPECT: chosen | Launches | 1
  // EXPECT: chosen | On GPU | within 2% of 10 ms
#pragma meter region("chosen") sync
  spin<<<1, 1>>>(milliseconds(10));
  CHECK(cudaGetLastError());
}
