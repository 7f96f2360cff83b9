// `sync` waits for the GPU inside the region, and only then. The driver here is a test double.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang -shared -fPIC -Wl,-soname,libcuda.so.1 %root/test/doubles/WaitingDriver.c -o libcuda.so.1
// RUN: %cc -O2 %s -o program
// RUN: %rows --show=calls,min_seconds ./program ./libcuda.so.1 | FileCheck %s
// CHECK: launched
// CHECK-COUNT-3: waited
// CHECK-NEXT: done
// CHECK: waits calls=3 min_seconds={{0\.0[2-9]|0\.[1-9]|[1-9]\.[0-9]+$}}

// RUN: %rows ./program ./no-driver | FileCheck %s --check-prefix=CPU --implicit-check-not=waited
// CPU: waits calls=3
#include <dlfcn.h>
#include <stdio.h>
int main(int argc, char **argv) {
  dlopen(argv[1], RTLD_NOW);
#pragma meter region("returns")
  puts("launched");
  for (int i = 0; i < 3; i++) {
#pragma meter region("waits") sync
    ;
  }
  puts("done");
}
