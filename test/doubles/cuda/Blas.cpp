// The double of libcublas: enough of its first API, which needs no other library, for a dot
// product.
#include "test/doubles/cuda/Control.h"

#include <cublas.h>
#include <cuda.h>
#include <dlfcn.h>
#include <numeric>

namespace {

void *driver = nullptr;

#define SPELT(name) #name
// The argument is expanded first, so that cuda.h chooses the function's version.
#define IN_DRIVER(name) reinterpret_cast<decltype(&(name))>(dlsym(driver, SPELT(name)))

cublasStatus statusOf(CUresult result) {
  return result == CUDA_SUCCESS ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

} // namespace

cublasStatus cublasInit() {
  driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  CUcontext context = nullptr;
  if (!driver || IN_DRIVER(cuInit)(0) || IN_DRIVER(cuDevicePrimaryCtxRetain)(&context, 0))
    return CUBLAS_STATUS_NOT_INITIALIZED;
  return statusOf(IN_DRIVER(cuCtxSetCurrent)(context));
}

cublasStatus cublasAlloc(int n, int elemSize, void **devicePtr) {
  return statusOf(
      IN_DRIVER(cuMemAlloc)(reinterpret_cast<CUdeviceptr *>(devicePtr), size_t(n) * elemSize));
}

cublasStatus cublasFree(void *devicePtr) {
  return statusOf(IN_DRIVER(cuMemFree)(CUdeviceptr(devicePtr)));
}

cublasStatus cublasSetVector(int n, int elemSize, const void *x, int incx, void *devicePtr,
                             int incy) {
  if (incx != 1 || incy != 1)
    return CUBLAS_STATUS_NOT_SUPPORTED;
  return statusOf(IN_DRIVER(cuMemcpyHtoD)(CUdeviceptr(devicePtr), x, size_t(n) * elemSize));
}

// The simulated GPU's memory is the host's.
double cublasDdot(int n, const double *x, int, const double *y, int) {
  IN_DRIVER(doubleLibraryKernel)("dot_kernel");
  const double onDevice = std::inner_product(x, x + n, y, 0.0);
  double result = 0;
  IN_DRIVER(cuMemcpyDtoH)(&result, CUdeviceptr(&onDevice), sizeof result);
  return result;
}
