// Long kernels and copies take as long as CUDA events say, in the same run.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect} %t
//
// Events also see the few microseconds between two kernels. Each piece of work here takes
// milliseconds, so those are a tenth of a percent at most. short-kernels.cu has the other case.
#include "Inputs/events.cuh"

__global__ void iterate(float *results, int steps) {
  float x = threadIdx.x;
  for (int step = 0; step < steps; ++step)
    x = fmaf(x, 0.999F, 1);
  results[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

int main(int, char **argv) {
  constexpr size_t bytes = 200000000;
  void *onHost;
  float *onDevice;
  CHECK(cudaMallocHost(&onHost, bytes));
  CHECK(cudaMalloc(&onDevice, bytes));
  warmUp();
  iterate<<<1, 1>>>(onDevice, 1);

  // EXPECT: one thread | On GPU | within 2% of events of one thread
  const auto oneThread = [] {
#pragma meter region("one thread")
    for (int i = 0; i < 4; ++i)
      spin<<<1, 1>>>(milliseconds(20));
  };
  // EXPECT: whole GPU | On GPU | within 2% of events of whole GPU
  const auto wholeGpu = [=] {
    simulateDuration(7000000);
#pragma meter region("whole GPU")
    for (int i = 0; i < 4; ++i)
      iterate<<<4096, 256>>>(onDevice, 200000);
  };
  // EXPECT: upload | Copies | within 2% of events of upload
  const auto upload = [=] {
#pragma meter region("upload")
    for (int i = 0; i < 2; ++i) {
      CHECK(cudaMemcpyAsync(onDevice, onHost, bytes, cudaMemcpyHostToDevice));
    }
  };

  const std::vector<double> seconds = timeBatches(argv, {oneThread, wholeGpu, upload});
  printReference("events of one thread", seconds[0]);
  printReference("events of whole GPU", seconds[1]);
  printReference("events of upload", seconds[2]);
}
