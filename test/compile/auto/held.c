// The optimiser may not move the body of a function that only computes below its stop.
// RUN: %{auto} clang -O2 -S -emit-llvm %s -o - | FileCheck %s
// CHECK: fdiv
// CHECK: fdiv
// CHECK: call {{.*}}@pragmeter_stop
// CHECK-NOT: fdiv
__attribute__((noinline)) double heavy(double x) {
  x = 1 / (x + 1);
  x = 1 / (x + 2);
  return x;
}
