// Kernels of about 100 us take as long as CUDA events say, and as long as when nothing traces them.
// NVIDIA warns that tracing slows short kernels of many blocks. If so, the "traced" checks hold and
// the "untraced" one of many blocks does not.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: for run in 1 2 3; do PRAGMETER=off %t untraced; done > %t.references
// RUN: %{expect} %t traced
//
// Events also see the gap before each kernel, which is several percent here, and grows under
// tracing. A baseline of as many launches has the same gaps, so it is taken from both sides. What
// tracing might add to every kernel alike would cancel too, and so the baseline has a bound.
#include "Inputs/events.cuh"

__global__ void increment(float *x) { ++x[blockIdx.x * blockDim.x + threadIdx.x]; }

int main(int, char **argv) {
  // Few enough for the driver to queue them all.
  constexpr int launches = 64, blocks = 131072, threads = 64;
  float *x;
  CHECK(cudaMalloc(&x, sizeof *x * blocks * threads));
  warmUp();
  increment<<<blocks, threads>>>(x);

  // Long enough to hide the GPU's fetching of the next launch, as the others do.
  // EXPECT: baseline | On GPU | 1.2 ms..1.6 ms
  const auto baseline = [] {
#pragma meter region("baseline")
    for (int i = 0; i < launches; ++i)
      spin<<<1, 1>>>(microseconds(20));
  };
  // EXPECT: one block - baseline | On GPU | within 2% of traced events of one block
  // EXPECT: one block - baseline | On GPU | within 2% of untraced events of one block
  const auto oneBlock = [] {
#pragma meter region("one block")
    for (int i = 0; i < launches; ++i)
      spin<<<1, 1>>>(microseconds(100));
  };
  // EXPECT: many blocks - baseline | On GPU | within 2% of traced events of many blocks
  // EXPECT: many blocks - baseline | On GPU | within 2% of untraced events of many blocks
  const auto manyBlocks = [=] {
    simulateDuration(90000);
#pragma meter region("many blocks")
    for (int i = 0; i < launches; ++i)
      increment<<<blocks, threads>>>(x);
  };

  const std::vector<double> seconds = timeBatches(argv, {baseline, oneBlock, manyBlocks});
  const std::string events = std::string(argv[1]) + " events of ";
  printReference(events + "one block", seconds[1] - seconds[0]);
  printReference(events + "many blocks", seconds[2] - seconds[0]);
}
