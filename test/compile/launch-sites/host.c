// Plain C and C++ files launch through the runtime's and the driver's functions.
// REQUIRES: cuda
// DEFINE: %{flags} = -O2 -Wall -Wextra -Werror -I%cuda/include %s -o %t %cudadoubles
// DEFINE: %{check} = %rows --show=kind,calls %t | FileCheck %s --implicit-check-not=kind=
// RUN: %cc -std=c99 %{flags} && %{check}
// RUN: %cxx -x c++ %{flags} && %{check}
#include <cuda.h>
#include <stdio.h>

#define SHOW(call) printf("%s: %d\n", #call, (int)(call))

int main(void) {
  CUcontext context;
  CUmodule module;
  CUfunction scale;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  cuModuleLoadData(&module, ".entry scale");
  cuModuleGetFunction(&scale, module, "scale");
  // CHECK: cuLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL): 0
  // CHECK: {{^}}scale at host.c:[[#@LINE+1]] kind=launch calls=1
  SHOW(cuLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL));
  // CHECK: {{^}}scale at host.c:[[#@LINE+2]] kind=launch calls=3
  for (int i = 0; i < 3; ++i)
    if (cuLaunchCooperativeKernel(scale, 1, 1, 1, 1, 1, 1, 0, NULL, NULL) != CUDA_SUCCESS)
      return 1;
  return cuCtxSynchronize();
}
