// A host that knows nothing of us loads one build after another from one path.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc -shared -fPIC %s -o first.so -DFIRST && %cc -shared -fPIC %s -o renamed.so -DRENAMED
// RUN: %cc -shared -fPIC %s -o changed.so
// RUN: %rows --show=kind,calls,iterations,work.flops python3 %S/Inputs/reload.py \
// RUN:   first.so renamed.so changed.so first.so | FileCheck %s
// CHECK: {{^}}kernel kind=function calls=6 iterations=null work.flops=null
// CHECK-NEXT: kernel/kernel: loop at {{.*}} calls=6 iterations=600
// CHECK-NEXT: {{^}}other kind=function calls=3
// What the changed build declares is not spread over the calls of the first.
// CHECK-NEXT: {{^}}kernel kind=function calls=3 iterations=null work.flops=21
// CHECK-NEXT: kernel/kernel: block at {{.*}} calls=3 iterations=null
// CHECK: complete=true
#if defined(FIRST)
#pragma meter region
void kernel(int n, double *x) {
#pragma meter region
  for (int i = 0; i < n; ++i)
    x[i] += 1;
}
#elif defined(RENAMED)
#pragma meter region("other")
void kernel(int n, double *x) {}
#else
#pragma meter region flops(7)
void kernel(int n, double *x) {
#pragma meter region
  { x[0] += n; }
}
#endif
