// A region around a target loop leaves what the construct captures alone, and counts no iterations.
// RUN: %clang -O2 -fopenmp %s -o %t && %rows --show=kind,calls,iterations %t | FileCheck %s
// CHECK: offloaded kind=offload calls=1 iterations=null

int main(void) {
  int a[8];
#pragma meter region("offloaded") bytes(sizeof a)
#pragma omp target teams distribute parallel for map(from : a)
  for (int i = 0; i < 8; i++)
    a[i] = i;
  return a[7] != 7;
}
