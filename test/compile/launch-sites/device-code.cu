// Device code is untouched: its PTX is that of a plain build, by every route.
// REQUIRES: cuda
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s code.cu
// DEFINE: %{flags} = -rdc=true --extended-lambda -lineinfo -diag-suppress=20199
// RUN: nvcc %{flags} -ptx code.cu -o plain.ptx && FileCheck %s --check-prefix=PTX < plain.ptx
// PTX: .entry {{.*}}hidden
// RUN: pragmeter-cc nvcc %{flags} -keep -c code.cu && diff plain.ptx code.ptx
// RUN: strings code.o | FileCheck %s --implicit-check-not='child at'
// RUN: pragmeter rewrite code.cu -o rewritten.cu -- %{flags} -I%cuda/include && mv rewritten.cu code.cu
// RUN: rm code.ptx && nvcc %{flags} -keep -c code.cu && diff plain.ptx code.ptx
// RUN: strings code.o | FileCheck %s --implicit-check-not='child at'
// CHECK-DAG: hidden at code.cu:
// CHECK-DAG: apply at code.cu:
// CHECK-DAG: parent at code.cu:

// RUN: clang++ %{clang-flags} -O2 --cuda-device-only -S %s -o plain.ptx
// RUN: %{clang} -O2 --cuda-device-only -S %s -o measured.ptx && diff plain.ptx measured.ptx
#include <cassert>

#pragma meter region
__host__ __device__ int twice(int x) {
  int sum = 0;
#pragma meter region("loop") flops(2)
  for (int i = 0; i < 2; ++i)
    sum += x;
  assert(sum != 7);
  return sum;
}

// nvcc names this after the host side of the file.
namespace {
__global__ void hidden(int *p) { *p = twice(*p) + __LINE__; }
} // namespace

template <class F> __global__ void apply(F f) { f(); }
__global__ void child() {}
__global__ void parent() {
#ifdef __CUDACC_RDC__
  child<<<1, 1>>>();
#endif
}

void run(int *p) {
  hidden<<<1, 1>>>(p);
  apply<<<1, 1>>>([=] __device__() { *p = 1; });
  apply<<<1, 1>>>([=] __host__ __device__() { *p = 2; });
  parent<<<1, 1>>>();
}
