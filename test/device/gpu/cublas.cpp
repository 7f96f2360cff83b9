// A program that reaches the GPU only through cuBLAS, and links neither libcudart nor libcuda.
// REQUIRES: gpu, cublas
// RUN: %{gxx} %s -lcublas
// RUN: %{expect} %t
#include "Inputs/check.h"

// Unlike cublas_v2.h, this API can allocate by itself.
#include <cublas.h>
#include <vector>

int main() {
  const int count = 1000000;
  const std::vector<double> twos(count, 2);
  void *onDevice;
  // CUDA starts before the first region does.
  CHECK(cublasInit());
  CHECK(cublasAlloc(count, sizeof(double), &onDevice));

  // EXPECT: upload | To GPU | 8.00 MB
#pragma meter region("upload")
  { CHECK(cublasSetVector(count, sizeof(double), twos.data(), 1, onDevice, 1)); }

  // cuBLAS chooses how many kernels a reduction takes.
  // EXPECT: products | Launches | 10..40
  // EXPECT: products | On GPU | 10 us..100 ms
  const auto *x = static_cast<const double *>(onDevice);
  double sum = 0;
#pragma meter region("products")
  for (int i = 0; i < 10; ++i)
    sum += cublasDdot(count, x, 1, x, 1);
  CHECK(cublasFree(onDevice));
  return sum != 40.0 * count;
}
