// `region` renames a launch's site, `ignore` drops it, and other regions hold it.
// REQUIRES: cuda
// RUN: %{clang} -Wall -Wextra -Werror %s -o %t %cudadoubles
// RUN: %rows --show=kind,calls %t | FileCheck %s --implicit-check-not=kind=
// RUN: %{nvcc} %{strict} %s -o %t %cudadoubles
// RUN: %rows --show=kind,calls %t | FileCheck %s --implicit-check-not=kind=
#include <cstdlib>

__global__ void step() {}

#define CHECK_IN_LOOP(call)                                                                        \
  do {                                                                                             \
    if ((call) != cudaSuccess)                                                                     \
      std::abort();                                                                                \
  } while (0)
#define CHECK_IN_BLOCK(call)                                                                       \
  {                                                                                                \
    if ((call) != cudaSuccess)                                                                     \
      std::abort();                                                                                \
  }

#pragma meter region
__host__ __device__ int onBothSides(int x) { return 2 * x; }

int main() {
  // CHECK: {{^}}renamed kind=launch calls=2
  for (int i = 0; i < 3; ++i)
#pragma meter region("renamed") skip(1) flops(i)
    step<<<1, 1>>>();
  // CHECK: {{^}}step at directives.cu:[[#@LINE+2]] kind=launch calls=1
#pragma meter region sync
  step<<<1, 1>>>();
  // CHECK: {{^}}declared kind=launch calls=1
#pragma meter region("declared")
  const cudaError_t status = cudaLaunchKernel(step, 1, 1, nullptr);
  // CHECK: {{^}}loop macro kind=launch calls=1
#pragma meter region("loop macro")
  CHECK_IN_LOOP(cudaLaunchKernel(step, 1, 1, nullptr));
  // CHECK: {{^}}block macro kind=launch calls=1
#pragma meter region("block macro")
  CHECK_IN_BLOCK(cudaLaunchKernel(step, 1, 1, nullptr));

#pragma meter ignore
  step<<<1, 1>>>();
#pragma meter ignore
  CHECK_IN_LOOP(cudaLaunchKernel(step, 1, 1, nullptr));

  // CHECK: {{^}}steps kind=loop calls=1
  // CHECK: {{^}}steps/step at directives.cu:[[#@LINE+3]] kind=launch calls=4
#pragma meter region("steps")
  for (int i = 0; i < 4; ++i)
    step<<<1, 1>>>();
  // CHECK: {{^}}run kind=block calls=1
  // CHECK: {{^}}run/step at directives.cu:[[#@LINE+2]] kind=launch calls=1
#pragma meter begin("run")
  step<<<1, 1>>>();
#pragma meter end
  // CHECK: {{^}}pair kind=block calls=1
  // CHECK: {{^}}pair/step at directives.cu:[[#@LINE+3]] kind=launch calls=1
  // CHECK: {{^}}pair/step at directives.cu:[[#@LINE+2]] kind=launch calls=1
#pragma meter region("pair")
  step<<<1, 1>>>(), step<<<1, 1>>>();
  // CHECK: {{^}}onBothSides kind=function calls=1
  return onBothSides(status);
}
