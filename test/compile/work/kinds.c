// What counts as what. Masked lanes do not, however the condition was vectorised.
// RUN: for flags in -O1 -O3 '-O3 -march=native -fno-math-errno' '-O2 -fno-builtin' \
// RUN:   %if rewriter %{ '-O2 -frounding-math' %} %else %{ '-O2 -ffp-model=strict' %}; do \
// RUN:   %work $flags %s -o %t -lm && \
// RUN:   %rows --show=work.flops,work.bytes_stored,work.math_calls,work.complete %t | sed 's/work\.//g' | FileCheck %s || exit; done
#include <math.h>
#include <string.h>

double x[1000], y[1000];
long double wide[10];
volatile int size = 1000;

struct Record {
  double values[100];
} record;
__attribute__((weak)) double last(struct Record copy) { return copy.values[99]; }

int main(void) {
  const int n = size;
  for (int i = 0; i < n; i++)
    x[i] = i % 4 == 0;

  // CHECK: masked flops=500 bytes_stored=2000 math_calls=0 complete=True
#pragma meter region("masked")
  for (int i = 0; i < n; i++)
    if (x[i] > 0)
      y[i] = 3 * x[i] + 1;

  // CHECK: fused flops=3000 bytes_stored=8000 math_calls=0 complete=True
#pragma meter region("fused")
  for (int i = 0; i < n; i++)
    y[i] = fabs(fma(x[i], y[i], sqrt(x[i])));

  // CHECK: library flops=0 bytes_stored=8000 math_calls=1000 complete=True
#pragma meter region("library")
  for (int i = 0; i < n; i++)
    y[i] = exp(x[i]);

  // CHECK: bulk flops=0 bytes_stored=9000 math_calls=0 complete=True
#pragma meter region("bulk")
  {
    memcpy(x, y, 8 * n);
    memset(y, 0, n);
  }

  // CHECK: wide flops=10
#pragma meter region("wide")
  for (int i = 0; i < n / 100; i++)
    wide[i] += 1;

  // CHECK: value flops=0 bytes_stored=808
#pragma meter region("value")
  y[0] = last(record);

  // The enclosing region keeps a warm-up's work, as it does its time.
  // CHECK: outer flops=3000
  // CHECK: outer/warm flops=2000
#pragma meter region("outer")
  for (int step = 0; step < 3; step++)
#pragma meter region("warm") skip(1)
    for (int i = 0; i < n; i++)
      y[i] += 1;
}
