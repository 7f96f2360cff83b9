// The doubles run what nvcc and Clang build, with no Pragmeter involved.
// REQUIRES: cuda
// RUN: nvcc -cudart none %s -o %t.nvcc %cudadoubles
// RUN: env CUDA_DOUBLE=log %t.nvcc | FileCheck %s
// RUN: clang++ -x cuda --cuda-path=%cuda --cuda-gpu-arch=sm_80 -Wno-unknown-cuda-version %s -o %t.clang %cudadoubles
// RUN: env CUDA_DOUBLE=log %t.clang | FileCheck %s
#include <cstdio>

__global__ void scale(float *x) { x[threadIdx.x] *= 2; }

int main() {
  float *x, in = 3, out = 0;
  cudaMalloc(&x, 1024);
  cudaMemcpy(x, &in, sizeof in, cudaMemcpyHostToDevice);
  // CHECK: kernel _Z5scalePf grid=2,3,1 block=64,1,1 shared=16{{$}}
  scale<<<dim3(2, 3), 64, 16>>>(x);

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  scale<<<1, 32, 0, stream>>>(x);
  cudaStreamEndCapture(stream, &graph);
  // CHECK-NEXT: captured
  std::puts("captured");
  cudaGraphInstantiate(&executable, graph, 0);
  // CHECK-NEXT: kernel _Z5scalePf grid=1,1,1 block=32,1,1 shared=0 in a graph
  cudaGraphLaunch(executable, stream);

  cudaMemcpy(&out, x, sizeof out, cudaMemcpyDeviceToHost);
  // CHECK-NEXT: copied 3, error 0
  std::printf("copied %g, error %d\n", out, cudaGetLastError());
}
