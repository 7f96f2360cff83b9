// `pragmeter run --gpu` measures a program that was built without Pragmeter.
// REQUIRES: gpu, pragmeter
// RUN: %{plain-nvcc} %s
// RUN: %{expect} pragmeter run --gpu -- %t
#include "Inputs/spin.cuh"

#include <vector>

int main() {
  std::vector<char> onHost(4000000);
  void *onDevice;
  CHECK(cudaMalloc(&onDevice, onHost.size()));
  // EXPECT: cuMemcpy | To GPU | 4.00 MB
  CHECK(cudaMemcpy(onDevice, onHost.data(), onHost.size(), cudaMemcpyHostToDevice));
  // EXPECT: set-up > first launch of spin | Launches | 1
  // EXPECT: spin | Launches | 4
  // EXPECT: spin | On GPU | within 2% of 80 ms
  for (int i = 0; i < 5; ++i)
    spin<<<1, 1>>>(milliseconds(20));
  CHECK(cudaDeviceSynchronize());
}
