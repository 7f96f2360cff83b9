// A loop whose trips are known holds no counting.
// RUN: %if !rewriter %{ %work -O2 -fno-unroll-loops -S -emit-llvm %s -o - | FileCheck %s %}
// RUN: %if rewriter %{ %work -O1 -S %s -o %t.s -fdump-tree-optimized=stdout | FileCheck %s --check-prefix=GIMPLE %}
// RUN: %work -O2 -c %s -o %t.o && llvm-objdump -h %t.o | not grep debug
// CHECK: {{^}}[[BODY:[0-9]+]]: {{.*}} preds = {{.*}}%[[BODY]]{{,|$}}
// CHECK-NEXT: phi i64
// CHECK-NEXT: getelementptr
// CHECK-NEXT: load <{{.*}} x double>
// CHECK-NEXT: fmul
// CHECK-NEXT: store
// CHECK-NEXT: add
// CHECK-NEXT: icmp
// CHECK-NEXT: br
// GIMPLE:      ivtmp{{.*}} = PHI
// GIMPLE-NOT:  {{tally|pragmeter}}
// GIMPLE:      if (ivtmp
// GIMPLE:      pragmeter_work[1] =
void scale(double *x, long n) {
  for (long i = 0; i < n; i++)
    x[i] *= 3;
}
