// Times, shapes and the account. The double's kernels and copies take exactly as long as it is told.
// REQUIRES: cuda
// RUN: %{build}
// RUN: rm -rf %t.out && env CUDA_DOUBLE=devices=2,jit=8000000,shuffle=1 PRAGMETER_OUTPUT=%t.out %t 2> %t.report
// RUN: FileCheck %s < %t.report
// CHECK: GPU-bound
// DEFINE: %{read} = -- --report %t.out
#include <Control.h>
#include <unistd.h>

__global__ void step() {}
__global__ void tile() {}

static char host[10'000'000];

int main() {
  char *memory;
  // CUDA starts inside the first call, of which only the driver's part is seen.
  // RUN: %check 'row("start").device.calls.initialisation.seconds >= 0.001' \
  // RUN:        'row("start").device.calls.allocation["count"] == 2' %{read}
#pragma meter region("start")
  {
    cudaFree(nullptr);
    cudaMalloc(&memory, sizeof host);
  }

  // Three records tell of these 8 ms.
  // RUN: %check 'abs(row("compiles").device.calls.initialisation.seconds - 0.008) < 1e-5' %{read}
#pragma meter region("compiles")
  step<<<1, 1>>>();

  // RUN: %check 'abs(row("wait/varied").device.kernel_seconds - 0.6) < 1e-3' \
  // RUN:        'abs(row("wait/varied").device.min_kernel_seconds - 0.1) < 1e-3' \
  // RUN:        'abs(row("wait/varied").device.max_kernel_seconds - 0.3) < 1e-3' \
  // RUN:        'row("wait/varied").device.kernels[0].name == "step()"' \
  // RUN:        'row("wait/varied").device.kernels[0].grid_min == [10, 2, 1]' \
  // RUN:        'row("wait/varied").device.kernels[0].grid_max == [30, 2, 1]' \
  // RUN:        'row("wait/varied").device.kernels[0].block_max == [64, 4, 1]' \
  // RUN:        'row("wait/varied").device.kernels[0].registers == [32, 128]' \
  // RUN:        'row("wait/varied").device.kernels[0].occupancy == [0.25, 1]' \
  // RUN:        'abs(row("wait").device.account.kernels - 0.6) < 1e-3' \
  // RUN:        'row("wait").device.calls.synchronisation["count"] == 1' \
  // RUN:        'row("wait").device.verdict == "GPU-bound"' %{read}
  cudaDeviceSynchronize();
#pragma meter region("wait")
  {
    for (int i = 1; i <= 3; ++i) {
      doubleKernelTakes(i * 100'000'000);
      doubleKernelUses(16 << i, 0);
#pragma meter region("varied")
      step<<<dim3(10 * i, 2), dim3(64, 4)>>>();
    }
    cudaDeviceSynchronize();
  }

  // An H100 has room for two blocks of 100 KB, which are 8 of its 64 warps.
  // RUN: %check 'row("shared").device.kernels[0].shared_bytes == [102400, 102400]' \
  // RUN:        'row("shared").device.kernels[0].occupancy == [0.125, 0.125]' \
  // RUN:        'row("shared").device.kernels[0].cache_preference == ["shared"]' \
  // RUN:        'row("shared").device.kernels[0].device == 1' \
  // RUN:        '[(d.number, d.name, d.launches) for d in sorted(report.devices, key=lambda d: d.number)] == [(0, "Simulated GPU", 4), (1, "Simulated GPU", 1)]' %{read}
  cudaSetDevice(1);
  doubleKernelTakes(1000);
  doubleKernelUses(32, 2400);
  cudaFuncSetCacheConfig(tile, cudaFuncCachePreferShared);
#pragma meter region("shared")
  tile<<<1, 128, 100000>>>();
  cudaDeviceSynchronize();
  cudaSetDevice(0);

  // RUN: %check 'abs(row("copy").device.bytes_per_second_to_device - 1e10) < 1e7' \
  // RUN:        'abs(row("copy").device.account.transfers - 0.001) < 1e-5' \
  // RUN:        'row("copy").device.account.host >= 0.005' \
  // RUN:        'abs(sum(row("copy").device.account.values()) - 2 * row("copy").seconds) < 1e-6' %{read}
#pragma meter region("copy")
  {
    cudaMemcpy(memory, host, sizeof host, cudaMemcpyHostToDevice);
    usleep(5000);
  }

  // Unified memory has no correlation id, and is charged by time.
  // RUN: %check 'row("managed").device.copies.unified_to_device.bytes == 65536' \
  // RUN:        'row("managed").device.copies.unified_from_device.bytes == 4096' \
  // RUN:        'abs(row("managed").device.copies.unified_to_device.seconds - 6553e-9) < 1e-6' \
  // RUN:        'row("managed").device.page_faults is None' %{read}
  // RUN: env CUDA_DOUBLE=devices=2 PRAGMETER_GPU_PAGE_FAULTS=on %check \
  // RUN:        'row("managed").device.page_faults == {"host": 1, "device": 1}' -- %t
  cudaMallocManaged(&memory, 65536);
#pragma meter region("managed")
  {
    doubleMigrate(65536, true);
    doubleMigrate(4096, false);
  }
}
