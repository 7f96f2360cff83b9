// Kernels and copies lie on their streams, with arrows from their calls. Against the doubles.
// REQUIRES: cuda
// RUN: %clangxx -x cuda --cuda-path=%cuda --cuda-gpu-arch=sm_80 -Wno-unknown-cuda-version %s -o %t %cudadoubles
// RUN: %{traced} CUDA_DOUBLE=late,shuffle=1 %t && %{timeline} | FileCheck %s
// CHECK-DAG: arrow from {{.*}} thread 0 to GPU 0, stream [[#FIRST:]] | first() 3
// CHECK-DAG: arrow from {{.*}} thread 0 to GPU 0, stream [[#SECOND:]] | second() 1
// CHECK-DAG: | GPU 0, stream [[#FIRST]] | copy to device 1
// CHECK-DAG: | GPU 0, stream [[#SECOND]] | second() 1
__global__ void first() {}
__global__ void second() {}

int main() {
  static char host[100], *memory;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMalloc(&memory, sizeof host);
  cudaMemcpy(memory, host, sizeof host, cudaMemcpyHostToDevice);
  for (int i = 0; i < 3; ++i)
    first<<<1, 1>>>();
  second<<<1, 1, 0, stream>>>();
  cudaDeviceSynchronize();
}
