// Every kind of launch in host code is a site, with no directive.
// REQUIRES: cuda
// RUN: %{clang} -Wall -Wextra -Werror %s -o %t %cudadoubles
// RUN: %rows --show=kind,calls,line %t | FileCheck %s --implicit-check-not=kind=
// RUN: %{nvcc} %{strict} %s -o %t %cudadoubles
// RUN: %rows --show=kind,calls,line %t | FileCheck %s --implicit-check-not=kind=
#include "Inputs/fill.cuh"

#include <cuda.h>

namespace space {
__global__ void scale(int *p) { *p *= 2; }
} // namespace space

int main() {
  int *p;
  cudaMalloc(&p, sizeof *p);
  void *arguments[] = {&p};

  // CHECK: {{^}}scale at kinds.cu:[[#@LINE+2]] kind=launch calls=3 line=[[#@LINE+2]]
  for (int i = 0; i < 3; ++i)
    space::scale<<<1, 1>>>(p);
  // CHECK: {{^}}fill at fill.cuh:3 kind=launch calls=1
  fillFromHeader(p);
  // CHECK: {{^}}chosen at kinds.cu:[[#@LINE+2]] kind=launch calls=1
  void (*chosen[])(int *) = {fill};
  (*chosen[0])<<<1, 1>>>(p);

  // CHECK: {{^}}fill at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  cudaLaunchKernel((const void *)fill, 1, 1, arguments, 0, nullptr);
  // CHECK: {{^}}scale at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  ::cudaLaunchKernel(&space::scale, 1, 1, arguments);
  // CHECK: {{^}}fill at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  cudaLaunchCooperativeKernel(fill, 1, 1, arguments);
  cudaLaunchConfig_t config{};
  config.gridDim = config.blockDim = 1;
  // CHECK: {{^}}fill at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  cudaLaunchKernelEx(&config, fill, p);
  // CHECK: {{^}}fill at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  cudaLaunchKernelExC(&config, reinterpret_cast<const void *>(fill), arguments);

  CUfunction function;
  cudaGetFuncBySymbol(&function, (const void *)fill);
  // CHECK: {{^}}function at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
  // CHECK: {{^}}function at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  cuLaunchCooperativeKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments);
  const CUlaunchConfig driverConfig{1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, 0};
  // CHECK: {{^}}function at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  cuLaunchKernelEx(&driverConfig, function, arguments, nullptr);

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t step;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  // CHECK: {{^}}fill at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  fill<<<1, 1, 0, stream>>>(p);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&step, graph, 0);
  // CHECK: {{^}}graph step at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  cudaGraphLaunch(step, stream);
  // CHECK: {{^}}graph step at kinds.cu:[[#@LINE+1]] kind=launch calls=1
  cuGraphLaunch(step, stream);
  return cudaDeviceSynchronize();
}
