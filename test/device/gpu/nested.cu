// A launch from device code still runs, and only the host's launch is a site.
// REQUIRES: gpu
// RUN: %{nvcc} %s -rdc=true
// RUN: %{expect} %t
#include "Inputs/spin.cuh"

__global__ void child(int *ran) { *ran = 1; }
__global__ void parent(int *ran) { child<<<1, 1>>>(ran); }

int main() {
  int *ran, result = 0;
  CHECK(cudaMalloc(&ran, sizeof *ran));
  CHECK(cudaMemset(ran, 0, sizeof *ran));
  // EXPECT: parent at nested.cu | Calls | 1
  // EXPECT: parent at nested.cu | Launches | 1..2
  parent<<<1, 1>>>(ran);
  CHECK(cudaMemcpy(&result, ran, sizeof result, cudaMemcpyDeviceToHost));
  return !isSimulated() && result != 1;
}
