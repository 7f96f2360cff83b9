// CUDA's device records, from the doubles.
#include <Control.h>

__global__ void step() {}

static char host[100'000];

int main() {
  char *memory, *managed;
  cudaMalloc(&memory, 2 * sizeof host);
  cudaMallocManaged(&managed, 65536);
  doubleMetricReads("sm__throughput", 85);
  cudaFuncSetCacheConfig(step, cudaFuncCachePreferShared);
#pragma meter region("solve")
  {
    cudaMemcpy(memory, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMemcpy(memory + sizeof host, memory, 5000, cudaMemcpyDeviceToDevice);
    cudaMemset(memory, 0, 3000);
    for (int i = 1; i <= 3; ++i) {
      doubleKernelTakes(i * 1'000'000);
      doubleKernelUses(16 << i, 128 * i);
      step<<<dim3(10 * i, 2, 3), dim3(16 * i, 4, 2)>>>();
    }
    cudaMemcpy(host, memory, 20'000, cudaMemcpyDeviceToHost);
    doubleMigrate(65536, true);
    doubleMigrate(4096, false);
    cudaDeviceSynchronize();
  }
}
