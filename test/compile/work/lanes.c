// With the freedom to compute both arms of a condition, only the lanes that are kept count.
// RUN: for flags in -O3 '-O3 -march=native'; do %work $flags -fno-trapping-math %s -o %t && \
// RUN:   %rows --show=work.flops %t | FileCheck %s || exit; done
float f[1024], g[1024];
double x[1024], y[1024];
volatile int size = 1024;

int main(void) {
  const int n = size;
  for (int i = 0; i < n; i++)
    f[i] = x[i] = i % 4 == 0;

  // CHECK: floats work.flops=512
#pragma meter region("floats")
  for (int i = 0; i < n; i++)
    g[i] = f[i] > 0 ? 3 * f[i] + 1 : f[i];
  // CHECK: arms work.flops=1792
#pragma meter region("arms")
  for (int i = 0; i < n; i++)
    y[i] = x[i] > 0 ? x[i] / 3 : 5 * y[i] - x[i];
  // CHECK: pairs work.flops=1024
#pragma meter region("pairs")
  for (int i = 0; i < n; i += 2)
    y[i] += x[i], y[i + 1] -= x[i + 1];
}
