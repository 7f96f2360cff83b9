// With the real libcudart and no driver, the program sees its usual error and host figures come.
// REQUIRES: cuda && !cuda-driver
// RUN: %clangxx -x cuda --cuda-path=%cuda --cuda-gpu-arch=sm_80 -Wno-unknown-cuda-version %s -o %t \
// RUN:   -L%cuda/lib64 -lcudart -Wl,-rpath,%cuda/lib64
// DEFINE: %{run} = %rows --show=calls,device.launches %t | FileCheck %s --implicit-check-not=note: --check-prefixes
// RUN: %{run}=CHECK,NONE
// NONE: cudaErrorInsufficientDriver
// CHECK: site calls=1 device.launches=null
// NONE: note: GPU figures are unknown: there is no NVIDIA driver

// RUN: rm -rf %t.stub && mkdir %t.stub && ln -s %cuda/lib64/stubs/libcuda.so %t.stub/libcuda.so.1
// RUN: env LD_LIBRARY_PATH=%t.stub %{run}=CHECK,STUB
// STUB: note: GPU figures are unknown: libcuda.so.1 is the toolkit's stub

// RUN: cp %build/lib/libpragmeter.so.1 %t.stub
// RUN: env LD_PRELOAD=%t.stub/libpragmeter.so.1 %{run}=CHECK,ALONE
// ALONE: note: GPU figures are unknown: {{.*}}/pragmeter/cuda.so: cannot open

// RUN: pragmeter doctor | FileCheck %s --check-prefix=DOCTOR
// DOCTOR: GPU {{ *}}unavailable: there is no NVIDIA driver
#include <cstdio>

__global__ void step() {}

int main() {
#pragma meter region("site")
  step<<<1, 1>>>();
  std::puts(cudaGetErrorName(cudaGetLastError()));
}
