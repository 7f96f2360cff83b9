// A few kernels without times cost neither the region's GPU time nor its account.
// REQUIRES: cuda
// RUN: %{build}
// RUN: rm -rf %t.out && env CUDA_DOUBLE=untimed=100 PRAGMETER_OUTPUT=%t.out %t 2>&1 | FileCheck %s
// CHECK: note: device times are up to 1% too low in
// RUN: %check 'abs(row("all").device.kernel_seconds - 0.099) < 1e-4' 'row("all").device.launches == 1000' \
// RUN:   'abs(row("all").device.mean_kernel_seconds - 1e-4) < 1e-7' 'row("all").device.verdict' \
// RUN:   'abs(row("all").device.account.kernels - 0.099) < 1e-4' 'report.devices[0].utilisation' -- --report %t.out

// DEFINE: %{unknown} = %check 'row("all").device.kernel_seconds is None and row("all").device.account is None'
// RUN: env CUDA_DOUBLE=untimed=90 %{unknown} -- %t
// Nothing tells how long a kernel takes that was never timed.
// RUN: env CUDA_DOUBLE=untimed=1001 %{unknown} -- %t rare
#include <Control.h>

__global__ void step() {}
__global__ void rare() {}

int main(int count, char **) {
  cudaFree(nullptr);
  doubleKernelTakes(100'000);
#pragma meter region("all")
  {
    for (int i = 0; i < 1000; ++i)
      step<<<1, 1>>>();
    if (count > 1)
      rare<<<1, 1>>>();
    cudaDeviceSynchronize();
  }
}
