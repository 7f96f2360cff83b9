// What is chosen and what is left out, alike through the plugin and the rewriter.
// RUN: for cc in 'clang -fverify-intermediate-code' gcc; do \
// RUN:   %{auto} --list-skipped $cc -O2 -Wall -Wno-comment -Wextra -Werror -fopenmp %s -o %t 2>&1 | FileCheck %s --check-prefix=LIST && \
// RUN:   %rows --show=calls,iterations %t | FileCheck %s --match-full-lines && \
// RUN:   %{auto} $cc -O0 -c %s -o %t.o 2>&1 | count 0 || exit; done
// RUN: %{auto} --loop-depth=2 gcc -O2 %s -o %t && %rows --show=calls,iterations %t | FileCheck %s --check-prefix=DEEP
// RUN: %clang -fplugin-arg-pragmeter-auto=loops %s -o %t && %check 'all(r.kind == "loop" for r in report.regions)' -- %t
// RUN: pragmeter rewrite --auto=functions %s | grep -v RUN | grep -oE 'ULL, "[a-z]+' | cut -c7- | paste -s -d' ' | grep -x 'kept sweep team duff main named'
#include <ctype.h>

double x[40][40];
volatile int size = 40;

// LIST: choice.c:[[#@LINE+1]]: remark: Pragmeter skips 'square': it has no long loop and may be inlined
static double square(double value) { return value * value; }

// LIST: skips 'norm'
// LIST: choice.c:[[#@LINE+3]]: remark: Pragmeter skips 'norm: loop at {{.*}}': it is short enough to unroll
static double norm(const double *v) {
  double sum = 0;
  for (int k = 0; k < 3; k++)
    sum += square(v[k]);
  return sum;
}

__attribute__((noinline)) int kept(int letter) { return toupper(letter); }

// CHECK:      main calls=1 iterations=null
// CHECK-NEXT: main/sweep calls=1 iterations=null
// CHECK-NEXT: main/sweep/sweep: loop at choice.c:[[#@LINE+4]] calls=1 iterations=40
// DEEP: loop at choice.c:[[#@LINE+4]] calls=40 iterations=1480
void sweep(int n) {
#pragma GCC unroll 2
  for (int i = 0; i < n; i++)
    for (int j = 3; j < n; j++)
      x[i][j] = norm(x[i]);
}

// CHECK-NEXT: main/team calls=1 iterations=null
// CHECK-NEXT: main/team/team: loop at choice.c:{{[0-9]+}} calls=1 iterations=1600
void team(int n) {
#pragma omp parallel for collapse(2) default(none) shared(x, n)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      x[i][j] += 1;
}

// CHECK-NEXT: main/duff calls=1 iterations=null
// LIST: skips 'duff: loop at {{.*}}': a jump enters this region
void duff(int n) {
  switch (n % 2)
    do {
    case 0:
      x[0][0]++;
      __attribute__((fallthrough));
    case 1:
      x[0][1]++;
    } while ((n -= 2) > 0);
}

// LIST: skips 'quiet': it is marked 'ignore'
#pragma meter ignore
void quiet(int n) {
  while (n--)
    x[1][1]++;
}

// LIST: skips 'descend': it ends in a call that may recur
__attribute__((noinline)) int descend(int n) { return n ? descend(n - 1) : 0; }

// CHECK-NEXT: main/named calls=1 iterations=40
// CHECK-NEXT: main/named/kept calls=40 iterations=null
// CHECK-NOT: main{{.*}}
int main(void) {
  const int n = size;
  sweep(n), team(n), duff(n), quiet(n);
#pragma meter region("named")
  for (int i = 0; i < n; i++)
    kept(i);
#pragma meter ignore
  for (int i = 0; i < n; i++)
    x[2][i]++;
  return descend(n);
}
