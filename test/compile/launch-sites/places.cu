// A launch counts wherever it is written, and the code around it means what it did.
// REQUIRES: cuda
// RUN: %{clang} -O2 -std=c++17 -Wall -Wextra -Werror %s -o %t %cudadoubles
// RUN: %rows --show=calls %t | FileCheck %s --implicit-check-not=calls=
// RUN: %{nvcc} -O2 -std=c++17 %{strict} %s -o %t %cudadoubles
// RUN: %rows --show=calls %t | FileCheck %s --implicit-check-not=calls=
#include <cstdio>
#include <utility>

__global__ void plain(int) {}
template <class T> __global__ void typed(T) {}
template <int> __global__ void numbered() {}
template <class T> struct Box {};
template <class T> __host__ __device__ int count(int n) { return n; }

int one = 1;
void *arguments[] = {&one};

void check(cudaError_t status, const char *text) {
#pragma meter region("check")
  std::printf("%s gave %d\n", text, status);
}
#define CHECKED(call) check((call), #call)
#define TWICE(kernel) (kernel<<<1, 1>>>(1), kernel<<<1, 1>>>(2))

struct Temporary {
  ~Temporary() { std::puts("destroyed"); }
  int value = 1;
};
int fail() { throw 1; }

template <class T> struct Runner {
  void run() { typed<T><<<1, 1>>>(T()); }
};
template <void (*Kernel)(int)> void launch() { Kernel<<<1, 1>>>(1); }
template <int... Numbers> void each() { (numbered<Numbers><<<1, 1>>>(), ...); }
template <class Kernel> cudaError_t forward(Kernel kernel) {
  return cudaLaunchKernel(kernel, 1, 1, arguments);
}
template <class T> void discarded() {
  if constexpr (sizeof(T) == 1)
    plain<<<1, 1>>>(1);
  plain<<<1, 1>>>(2);
}

int main() {
  // CHECK: cudaLaunchKernel(plain, 1, 1, arguments) gave 0
  // CHECK-NEXT: launched
  // CHECK-NEXT: destroyed

  // The check is no part of the site.
  // CHECK: {{^}}plain at places.cu:[[#@LINE+2]] calls=1
  // CHECK: {{^}}check calls=1
  CHECKED(cudaLaunchKernel(plain, 1, 1, arguments));
  // CHECK: {{^}}plain at places.cu:[[#@LINE+2]] calls=1
  // CHECK: {{^}}plain at places.cu:[[#@LINE+1]] calls=1
  TWICE(plain);
  // CHECK: {{^}}plain at places.cu:[[#@LINE+1]] calls=1
  plain<<<1, 1>>>(Temporary().value), std::puts("launched");

  // CHECK: {{^}}plain at places.cu:[[#@LINE+2]] calls=2
  for (int i = 0; i < 4; ++i)
    if (const bool failed = i % 2 && cudaLaunchKernel(plain, 1, 1, arguments) != cudaSuccess)
      return failed;
  // CHECK: {{^}}typed at places.cu:[[#@LINE+1]] calls=1
  typed<Box<Box<int>>><<<count<Box<Box<int>>>(1), 1>>>({});
  static_assert(sizeof(cudaLaunchKernel(plain, 1, 1, arguments)) == sizeof(cudaError_t));

  // An exception closes the site, or the next would be nested in it.
  try {
    // CHECK: {{^}}plain at places.cu:[[#@LINE+1]] calls=1
    plain<<<1, 1>>>(fail());
  } catch (int) {
  }

  // Instances share a row.
  // CHECK: {{^}}typed at places.cu:33 calls=2
  Runner<float>().run(), Runner<double>().run();
  // CHECK: {{^}}Kernel at places.cu:35 calls=2
  launch<plain>(), launch<typed<int>>();
  // CHECK: {{^}}numbered at places.cu:36 calls=3
  each<1, 2, 3>();
  // CHECK: {{^}}plain at places.cu:42 calls=1
  // CHECK: {{^}}plain at places.cu:43 calls=2
  discarded<char>(), discarded<int>();
  // CHECK: {{^}}typed at places.cu:[[#@LINE+1]] calls=2
  const auto generic = [](auto value) { typed<<<1, 1>>>(value); };
  generic(1), generic(2.0);
  // CHECK: {{^}}plain at places.cu:[[#@LINE+1]] calls=1
  [] { return plain<<<1, 1>>>(1); }();
  // CHECK: {{^}}kernel at places.cu:38 calls=1
  return forward(plain);
}
