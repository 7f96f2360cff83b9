// The real compiler decides which lines are active, while system headers still parse.
// RUN: pragmeter-cc gcc -O2 -Wall -Werror %s -o %t -lm && %rows %t | FileCheck %s -DWHO=gcc
// RUN: pragmeter-cc clang -O2 -Wall -Werror %s -o %t -lm && %rows %t | FileCheck %s -DWHO=clang
// RUN: pragmeter-cc gcc -fopenmp %s -o %t -lm && %rows %t | FileCheck %s --check-prefix=OPENMP
// CHECK: {{^}}[[WHO]] calls=1
// CHECK-NOT: calls=
// OPENMP: {{^}}openmp calls=1
#include <math.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

int main(int argc, char **argv) {
  double x = argc;
#ifdef __clang__
#pragma meter region("clang")
#elif __GNUC__ > 4
#pragma meter region("gcc")
#endif
  x = sqrt(x);
#ifdef _OPENMP
#pragma meter region("openmp")
#endif
  x -= 1;
  return (int)x;
}
