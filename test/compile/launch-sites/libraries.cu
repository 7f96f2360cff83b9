// The launches inside the toolkit's headers are no sites, and those headers hide none of the user's.
// REQUIRES: cuda
// RUN: %{nvcc} -c %s -o %t.o 2>&1 | count 0
// RUN: strings %t.o | FileCheck %s --implicit-check-not='{{ at .*:[0-9]+$}}'
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <thrust/device_vector.h>

__global__ void halve(__half *p) { p[cooperative_groups::this_grid().thread_rank()] *= 0.5; }

void run(thrust::device_vector<__half> &values) {
  values.resize(32);
  // CHECK: halve at libraries.cu:[[#@LINE+1]]
  halve<<<1, 32>>>(thrust::raw_pointer_cast(values.data()));
}
