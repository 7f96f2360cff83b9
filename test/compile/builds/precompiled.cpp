// Directives in a precompiled header or a module count, those in templates too.
// DEFINE: %{check} = %rows --show=calls,iterations,work.flops ./program | FileCheck %s
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: %clangxx -O2 -c -x c++-header kernels.h -o kernels.pch
// RUN: %clangxx -O2 -include-pch kernels.pch main.cpp -o program && %{check}
// RUN: %clangxx -std=c++20 --precompile kernels.cppm -o kernels.pcm
// RUN: %clangxx -std=c++20 -DMODULE -fmodule-file=kernels=kernels.pcm main.cpp kernels.pcm -o program
// RUN: %{check}
// RUN: %clangxx -std=c++20 -c kernels.cppm -fmodule-output=kernels.pcm -o kernels.o
// RUN: %clangxx -std=c++20 -DMODULE -fmodule-file=kernels=kernels.pcm main.cpp kernels.o -o program
// RUN: %{check}
// CHECK: {{^}}main calls=1
// CHECK-NEXT: main/plain calls=1
// CHECK-NEXT: main/generic calls=1 iterations=null work.flops=3
// CHECK-NEXT: main/generic/loop calls=1 iterations=3
// CHECK-NEXT: main/generic/loop/lambda calls=3

//--- kernels.h
#pragma meter region
inline int plain() { return 1; }

#pragma meter region("generic") flops(n)
template <class T> T generic(T n) {
  T sum = 0;
#pragma meter region("lambda")
  auto add = [&](T x) { sum += x; };
#pragma meter region("loop")
  for (T i = 0; i < n; i++)
    add(i);
  return sum;
}

//--- kernels.cppm
export module kernels;
export {
#include "kernels.h"
}

//--- main.cpp
#ifdef MODULE
import kernels;
#endif
#pragma meter region
int main() {
  int total = plain();
  return total + generic(3) != 4;
}
