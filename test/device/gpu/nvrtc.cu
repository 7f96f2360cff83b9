// `pragmeter run --gpu` keeps compiling at run time apart from a kernel's steady state.
// REQUIRES: gpu, pragmeter, nvrtc
// RUN: %{plain-nvcc} %s -lnvrtc -lcuda
// RUN: %{expect} pragmeter run --gpu -- %t
#include "Inputs/check.h"
#include "Inputs/doubles.h"

#include <cuda.h>
#include <nvrtc.h>
#include <string>

static std::string compile(const char *source) {
  nvrtcProgram program;
  size_t size;
  CHECK(nvrtcCreateProgram(&program, source, "count.cu", 0, nullptr, nullptr));
  CHECK(nvrtcCompileProgram(program, 0, nullptr));
  CHECK(nvrtcGetPTXSize(program, &size));
  std::string ptx(size, 0);
  CHECK(nvrtcGetPTX(program, &ptx[0]));
  return ptx;
}

int main() {
  // EXPECT: set-up > nvrtcCompileProgram | Calls | 1
  const std::string ptx =
      compile("extern \"C\" __global__ void count(int *total) { atomicAdd(total, 1); }");

  CUcontext context;
  CUmodule module;
  CUfunction count;
  CUdeviceptr total;
  CHECK(cuInit(0));
  CHECK(cuDevicePrimaryCtxRetain(&context, 0));
  CHECK(cuCtxSetCurrent(context));
  // EXPECT: set-up > cuModuleLoadData | Calls | 1
  CHECK(cuModuleLoadData(&module, ptx.c_str()));
  CHECK(cuModuleGetFunction(&count, module, "count"));
  CHECK(cuMemAlloc(&total, sizeof(int)));
  CHECK(cuMemsetD8(total, 0, sizeof(int)));

  // EXPECT: set-up > first launch of count | Launches | 1
  // EXPECT: count | Launches | 9
  // EXPECT: count | On GPU | 1 us..1 ms
  void *arguments[] = {&total};
  for (int i = 0; i < 10; ++i)
    CHECK(cuLaunchKernel(count, 2, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr));
  // EXPECT: cuMemcpyDtoH | From GPU | 4 B
  int result = 0;
  CHECK(cuMemcpyDtoH(&result, total, sizeof result));
  return !isSimulated() && result != 10 * 2 * 32;
}
