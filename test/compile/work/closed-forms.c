// Counts equal the closed forms, from -O1 to -O3, with odd sizes, on 1 and 2 threads.
// DEFINE: %{check} = %check \
// DEFINE:   'row("all/triad").work.flops == row("all/triad").work.flops_fp64 == 2 * 1003' \
// DEFINE:   '(row("all/triad").work.bytes_loaded, row("all/triad").work.bytes_stored) == (16 * 1003, 8 * 1003)' \
// DEFINE:   'row("all/stencil").work.flops == row("all/stencil").work.flops_fp32 == 4 * 65 ** 2' \
// DEFINE:   'row("all/stencil").work.bytes_stored == 4 * 65 ** 2' \
// DEFINE:   'row("all/product").work.flops == 2 * 67 ** 3' 'row("all/solve").work.flops == 3 * 67 ** 2' \
// DEFINE:   'row("all").work.flops == 2 * 1003 + 4 * 65 ** 2 + 2 * 67 ** 3 + 3 * 67 ** 2' \
// DEFINE:   'row("all").work.complete' -- %t
// RUN: for flags in -O1 -O2 -O3 '-O3 -march=native'; do \
// RUN:   %work $flags %s -o %t && %{check} && %work -fopenmp $flags %s -o %t && \
// RUN:   OMP_NUM_THREADS=1 %{check} && OMP_NUM_THREADS=2 %{check} || exit; done
// RUN: %work -O0 %s -o %t && %check 'row("all/product").work.flops == 2 * 67 ** 3' -- %t

// RUN: %work %if rewriter %{ -O3 %} %else %{ -O2 -mllvm -force-vector-width=2 %} %s -o %t
// RUN: %check '0.99 < row("all/triad").work.vector_share < 1' 'row("all/triad").work.vector_bits == 128' -- %t
enum { N = 67 };
double a[N * N], b[N * N], c[N * N];
float u[N * N], v[N * N];
volatile int length = 1003, side = N;

__attribute__((noinline)) static void solve(int n, const double *lower, double *x) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++)
      x[i] -= lower[i * n + j] * x[j];
    x[i] /= lower[i * n + i];
  }
}

int main(void) {
  const int m = length, n = side;
  const double scale = n;
#pragma meter begin("all")
#pragma meter region("triad")
#pragma omp parallel for
  for (int i = 0; i < m; i++)
    a[i] = b[i] + scale * c[i];

#pragma meter region("stencil")
#pragma omp parallel for
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      v[i * n + j] = 0.25f * (u[i * n + j - n] + u[i * n + j + n] + u[i * n + j - 1] + u[i * n + j + 1]);

#pragma meter region("product")
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];

#pragma meter region("solve")
#pragma omp parallel for
  for (int system = 0; system < 3; system++)
    solve(n, a, b + system * n);
#pragma meter end
}
