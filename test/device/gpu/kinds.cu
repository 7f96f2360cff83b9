// Each kind of launch is charged to its site. One under capture is no execution.
// REQUIRES: gpu
// RUN: %{nvcc} %s -lcuda
// RUN: %{expect} %t
#include "Inputs/spin.cuh"

#include <cuda.h>

int main() {
  warmUp();
  uint64_t time = milliseconds(10);
  void *arguments[] = {&time};

  // EXPECT: spin at kinds.cu | On GPU | within 2% of 10 ms
  CHECK(cudaLaunchKernel(spin, 1, 1, arguments));
  // EXPECT: cooperative | Launches | 1
#pragma meter region("cooperative")
  CHECK(cudaLaunchCooperativeKernel(spin, 1, 1, arguments));

  cudaLaunchConfig_t config{};
  config.gridDim = config.blockDim = 1;
  // EXPECT: extended | Launches | 1
#pragma meter region("extended")
  CHECK(cudaLaunchKernelEx(&config, spin, time));

  CUfunction function;
  CHECK(cudaGetFuncBySymbol(&function, reinterpret_cast<const void *>(spin)));
  // EXPECT: function at kinds.cu | Launches | 1
  CHECK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));

  // EXPECT: enclosing | Launches | 1
#pragma meter region("enclosing")
  {
#pragma meter ignore
    spin<<<1, 1>>>(time);
  }

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t step;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  // EXPECT: captured | Calls | 2
  // EXPECT: captured | Launches | 0
  for (int i = 0; i < 2; ++i) {
#pragma meter region("captured") sync
    spin<<<1, 1, 0, stream>>>(time);
  }
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&step, graph, 0));
  // EXPECT: graph step | Calls | 3
  // EXPECT: graph step | Launches | 6
  for (int i = 0; i < 3; ++i)
    CHECK(cudaGraphLaunch(step, stream));
  CHECK(cudaDeviceSynchronize());
}
