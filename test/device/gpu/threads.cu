// Host threads that launch and copy at once are each charged their own work, also after they end.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect} %t
#include "Inputs/spin.cuh"

#include <thread>
#include <vector>

constexpr size_t bytes = 100000;

static void work(int launches, uint64_t microsecondsEach, cudaMemcpyKind direction) {
  cudaStream_t stream;
  void *onHost, *onDevice;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaMallocHost(&onHost, bytes));
  CHECK(cudaMalloc(&onDevice, bytes));
  const bool up = direction == cudaMemcpyHostToDevice;
  for (int i = 0; i < launches; ++i) {
    spin<<<1, 1, 0, stream>>>(microseconds(microsecondsEach));
    CHECK(cudaMemcpyAsync(up ? onDevice : onHost, up ? onHost : onDevice, bytes, direction,
                          stream));
  }
}

// EXPECT: uploading | Calls | 4
// EXPECT: uploading | Launches | 400
// EXPECT: uploading | On GPU | within 2% of 400 ms
// EXPECT: uploading | To GPU | 40.0 MB
// EXPECT: uploading | From GPU | 0 B
#pragma meter region
static void uploading() { work(100, 1000, cudaMemcpyHostToDevice); }

// EXPECT: downloading | Calls | 4
// EXPECT: downloading | Launches | 200
// EXPECT: downloading | On GPU | within 2% of 600 ms
// EXPECT: downloading | To GPU | 0 B
// EXPECT: downloading | From GPU | 20.0 MB
#pragma meter region
static void downloading() { work(50, 3000, cudaMemcpyDeviceToHost); }

int main() {
  // No warm-up: the threads race to start CUDA too.
  std::vector<std::thread> threads;
  for (int i = 0; i < 8; ++i)
    threads.emplace_back(i % 2 ? uploading : downloading);
  for (std::thread &thread : threads)
    thread.join();
  CHECK(cudaDeviceSynchronize());
}
