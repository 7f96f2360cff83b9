// With a default stream for each thread, CUDA's calls have other names. Their work is still
// charged, and measuring does not make the streams take turns.
// REQUIRES: gpu
// RUN: %{nvcc} %s --default-stream per-thread
// RUN: %{expect} %t
#include "Inputs/spin.cuh"

#include <thread>
#include <vector>

// EXPECT: worker | Launches | 4
// EXPECT: worker | On GPU | within 2% of 4 s
// EXPECT: worker | From GPU | 4.00 kB
// EXPECT: worker > spin at | Calls | 4
#pragma meter region
static void worker(const void *onDevice) {
  char onHost[1000];
  spin<<<1, 1>>>(milliseconds(1000));
  CHECK(cudaStreamSynchronize(nullptr));
  CHECK(cudaMemcpy(onHost, onDevice, sizeof onHost, cudaMemcpyDeviceToHost));
}

int main() {
  warmUp();
  void *onDevice;
  CHECK(cudaMalloc(&onDevice, 1000));
  // EXPECT: together | Kernels | 990 ms..2.9 s
#pragma meter region("together")
  {
    std::vector<std::thread> threads;
    for (int i = 0; i < 4; ++i)
      threads.emplace_back(worker, onDevice);
    for (std::thread &thread : threads)
      thread.join();
  }
}
