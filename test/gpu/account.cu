// Copies have their bytes, kernels that overlap count once in the account, and verdicts fit.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect}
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
  // EXPECT: overlapping | On GPU | 390 ms..440 ms
  // EXPECT: overlapping | Kernels | 195 ms..300 ms
#pragma meter region("overlapping") sync
  for (cudaStream_t stream : streams)
    spin<<<1, 1, 0, stream>>>(milliseconds(200));

  // EXPECT: idling | Host | 85 ms..1 s
  // EXPECT: idling | Verdict | CPU-bound
#pragma meter region("idling")
  {
    spin<<<1, 1>>>(milliseconds(1));
    usleep(100000);
  }
  CHECK(cudaDeviceReset());
}
