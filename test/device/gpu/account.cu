// Copies have their bytes, kernels that overlap count once in the account, and verdicts fit.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect} %t
#include "Inputs/spin.cuh"

#include <unistd.h>

int main() {
  warmUp();
  constexpr size_t bytes = 100000000;
  void *onHost, *onDevice;
  CHECK(cudaMallocHost(&onHost, bytes));
  CHECK(cudaMalloc(&onDevice, bytes));

  // EXPECT: copying | To GPU | 300 MB
  // EXPECT: copying | From GPU | 150 MB
  // EXPECT: copying | Verdict | transfer-bound
#pragma meter region("copying")
  for (int i = 0; i < 3; ++i) {
    CHECK(cudaMemcpy(onDevice, onHost, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(onHost, onDevice, bytes / 2, cudaMemcpyDeviceToHost));
  }

  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams)
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  // EXPECT: overlapping | On GPU | within 2% of 2 s
  // EXPECT: overlapping | Kernels | 990 ms..1.9 s
#pragma meter region("overlapping") sync
  for (cudaStream_t stream : streams)
    spin<<<1, 1, 0, stream>>>(milliseconds(1000));

  // EXPECT: idling | Host | 490 ms..60 s
  // EXPECT: idling | Verdict | CPU-bound
#pragma meter region("idling")
  {
    spin<<<1, 1>>>(milliseconds(1));
    usleep(500000);
  }
  CHECK(cudaDeviceReset());
}
