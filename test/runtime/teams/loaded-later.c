// Teams are seen in a library that is loaded later and keeps its OpenMP runtime to itself.
// RUN: %cc %s -o %t
// RUN: gcc -O2 -fopenmp -fPIC -shared %S/Inputs/library.c -o %t.gnu.so
// RUN: clang -O2 -fopenmp -fPIC -shared %S/Inputs/library.c -o %t.llvm.so
// RUN: %rows %t %t.gnu.so %t.llvm.so | FileCheck %s --implicit-check-not=unseen
// CHECK: {{^}}library/leaf calls=168
#include "Inputs/library.h"

#include <dlfcn.h>

#pragma meter region
static void leaf(int thread) {}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    int (*run)(Share *) = dlsym(dlopen(argv[i], RTLD_NOW | RTLD_LOCAL), "inEveryConstruct");
#pragma meter region("library")
    if (run(leaf) != 84)
      return 1;
  }
}
