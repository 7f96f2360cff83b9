// Launches three kernels, if there is a driver. With an argument, it runs that command instead.
#include <cuda.h>
#include <dlfcn.h>
#include <stdlib.h>

#define TEXT(name) #name
#define CALL(name, ...) ((__typeof__(&name))dlsym(driver, TEXT(name)))(__VA_ARGS__)

static int solve(void) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver)
    return 0;
  CUcontext context;
  CUfunction function;
  CUdeviceptr memory;
  const double value = 1;
  int error = CALL(cuInit, 0) || CALL(cuDevicePrimaryCtxRetain, &context, 0) ||
              CALL(cuCtxSetCurrent, context) || CALL(cuMemAlloc, &memory, sizeof value) ||
              CALL(cuMemcpyHtoD, memory, &value, sizeof value) ||
              CALL(cuModuleGetFunction, &function, NULL, "kernel");
  for (int i = 0; i < 3 && !error; ++i)
    error = CALL(cuLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
  return error || CALL(cuStreamSynchronize, NULL);
}

int main(int count, char **arguments) {
#pragma meter region("solve")
  return count > 1 ? system(arguments[1]) != 0 : solve();
}
