// Every target construct is a site, with no directive. With no device, they run on the host.
// RUN: %cxx -O2 -fopenmp -Wall -Wextra -Werror %s -o %t
// RUN: %rows --show=kind,calls %t | FileCheck %s --implicit-check-not=kind=

template <class T> void clear(T *a) {
#pragma omp target map(from : a[0])
  a[0] = 0;
}

int main() {
  int a[8] = {};
  // CHECK: {{^}}main: target enter data at offload.cpp:[[#@LINE+1]] kind=offload calls=1
#pragma omp target enter data map(to : a)
  // CHECK: {{^}}main: target at offload.cpp:[[#@LINE+2]] kind=offload calls=3
  for (int step = 0; step < 3; ++step)
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 8; ++i)
      a[i] += i;
  // CHECK: {{^}}main: target update at offload.cpp:[[#@LINE+1]] kind=offload calls=1
#pragma omp target update from(a)
  // CHECK: {{^}}main: target exit data at offload.cpp:[[#@LINE+1]] kind=offload calls=1
#pragma omp target exit data map(from : a)

  // CHECK: {{^}}[[DATA:main: target data at offload.cpp]]:[[#@LINE+2]] kind=offload calls=1
  // CHECK: {{^}}[[DATA]]:[[#@LINE+1]]/renamed kind=offload calls=1
#pragma omp target data map(a)
#pragma meter region("renamed")
#pragma omp target
  a[1] += 1;

  // CHECK: {{^}}below kind=offload calls=1
#pragma omp target parallel for map(a)
#pragma meter region("below")
  for (int i = 0; i < 8; ++i)
    a[i] += 1;
#pragma meter ignore
#pragma omp target map(a)
  a[2] += 1;

  // CHECK: {{^}}main: target at offload.cpp:[[#@LINE+2]] kind=offload calls=2
#pragma omp parallel num_threads(2) default(none) shared(a)
#pragma omp target map(to : a) nowait
  (void)a[0];

  // CHECK: {{^}}clear<int>: target at offload.cpp:6 kind=offload calls=1
  // CHECK: {{^}}clear<float>: target at offload.cpp:6 kind=offload calls=1
  float f = 1;
  clear(a), clear(&f);
  return a[0] != 0 || a[1] != 5 || a[2] != 8 || a[7] != 22 || f != 0;
}
