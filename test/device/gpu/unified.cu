// Pages that migrate are charged to the region in which they do, with no tracing of page faults.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect} %t
// SKIP-ON: CUPTI cannot trace them here [(][A-Z_]*NOT_SUPPORTED[A-Z_]*[)]
#include "Inputs/spin.cuh"

#include <cstring>

__global__ void increment(char *bytes) { ++bytes[blockIdx.x * blockDim.x + threadIdx.x]; }

int main() {
  constexpr int size = 64 << 20;
  char *bytes;
  CHECK(cudaMallocManaged(&bytes, size));
  std::memset(bytes, 1, size);
  // EXPECT: touching | To GPU | 60 MB..140 MB
#pragma meter region("touching") sync
  {
    increment<<<size / 256, 256>>>(bytes);
    simulateMigrationToGpu(size);
  }
  return !isSimulated() && bytes[size - 1] != 2;
}
