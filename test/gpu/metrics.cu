// Hardware metrics come back, and a replayed launch counts once. The driver must allow counters.
// REQUIRES: gpu
// RUN: %{nvcc} %s
// RUN: %{expect}
// SETTINGS: PRAGMETER_GPU_METRICS=sol
#include "Inputs/spin.cuh"

int main() {
  // EXPECT: spin at metrics.cu | Launches | 2
  for (int i = 0; i < 2; ++i)
    spin<<<1, 1>>>(milliseconds(1));
  // One thread cannot keep a GPU busy.
  // EXPECT: sm__throughput | Value | 0..10
  // EXPECT: spin( | Value | latency-bound
  CHECK(cudaDeviceSynchronize());
}
