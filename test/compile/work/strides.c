// Loops that take one element from each cache line, beside loops that only look as if they did.
// RUN: for flags in -O1 -O2 '-O2 -g -fopenmp' '-O2 -ftree-vectorize -march=native'; do \
// RUN:   %work $flags %s -o %t && %findings stride %t | FileCheck %s --implicit-check-not="{{^line}}" || exit; done
#include <stdlib.h>
#define KERNEL __attribute__((noinline)) void
enum { N = 200 };
double u[N][4000], square[N][N], total;
struct Particle { double x, y, z, rest[13]; } particles[N * N];
struct Grid { int n; double *cells; };

KERNEL columns(void) {
  for (int j = 0; j < N; j++)
    for (int i = 1; i < N; i++)
      // CHECK: line [[@LINE+1]]: `u` is read at a stride of 32 kB; swap the loops at lines [[@LINE-2]] and [[@LINE-1]] (100%)
      total += u[i][j] - u[i - 1][j];
}

KERNEL product(int n, double *restrict c, const double *a, const double *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        // CHECK: line [[@LINE+1]]: `b` is read at a stride of a row or more; swap the loops at lines [[@LINE-2]] and [[@LINE-1]]
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

KERNEL transpose(unsigned n, double *restrict to, const double *from) {
#pragma omp parallel for
  for (unsigned i = 0; i < n; i++)
    for (unsigned j = 0; j < n; j++)
      // CHECK: line [[@LINE+1]]: `to` is written at a stride of a row or more; loop over tiles
      to[j * n + i] = from[i * n + j];
}

KERNEL field(int n) {
  for (int i = 0; i < n; i++)
    // CHECK: line [[@LINE+1]]: `particles` is read and written at a stride of 128 bytes; {{.*}} a structure of arrays
    particles[i].y += 1;
}

KERNEL member(struct Grid *grid) {
  for (int j = 0; j < grid->n; j++)
    for (int i = j; i < grid->n; i++)
      // CHECK: line [[@LINE+1]]: `grid->cells` is written at a stride of a row or more; swap the loops
      grid->cells[i * grid->n + j] = i;
}

KERNEL pointers(int n, double **rows) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      // CHECK: line [[@LINE+1]]: `rows` is written at a stride of a row or more; swap the loops
      rows[i][j] = j;
}

// Each store might change the bound.
int width, counts[N * N], *histogram = counts;
KERNEL reloaded(int n) {
  width = n;
  for (int j = 0; j < width; j++)
    for (int i = 0; i < width; i++)
      // CHECK: line [[@LINE+1]]: `histogram` is read and written at a stride of a row or more; swap the loops
      histogram[i * width + j] += 1;
}

KERNEL diagonal(int n) {
  for (int i = 0; i < n; i++)
    // CHECK: line [[@LINE+1]]: `square` is read and written at a stride of 1.61 kB; lay the array out
    square[i][i] += i;
}

// None of these has a finding.

KERNEL rowwise(int n, double *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i * n + j] += square[i][j];
}

KERNEL unknown(int n, int step, double *a, const int *index) {
  for (int i = 0; i < n; i++)
    a[i * step] += a[index[i]];
}

KERNEL tiles(int n, double *restrict to, const double *from) {
  for (int top = 0; top < n; top += 40)
    for (int left = 0; left < n; left += 40)
      for (int i = top; i < top + 40 && i < n; i++)
        for (int j = left; j < (left + 40 < n ? left + 40 : n); j++)
          to[j * n + i] = from[i * n + j];
  for (int left = 0; left < n; left += 40)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < 40; j++)
        to[(left + j) * n + i] += from[i * n + left + j];
}

KERNEL fewStreams(int n, double *a) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 5; k++)
      a[k * n + i] += k;
}

KERNEL manyFields(int n) {
  for (int i = 0; i < n; i++)
    particles[i].x += particles[i].y * particles[i].z;
}

KERNEL seldom(int n, const int *index) {
  for (int i = 0; i < n; i++)
    if (index[i] == 7)
      particles[i].x = 0;
}

int main(int count, char **arguments) {
  const int n = N + 1 - count;
  double *a = calloc(N * N, 8), *b = calloc(N * N, 8), *c = calloc(N * N, 8), *rows[N];
  int *index = calloc(N * N, 4);
  struct Grid grid = {n, a};
  for (int i = 0; i < N; i++)
    rows[i] = a + i * N;
#pragma meter region("columns")
  columns();
#pragma meter region("others")
  {
    product(n, c, a, b), transpose(n, a, b), field(n * n), member(&grid), pointers(n, rows);
    reloaded(n);
    for (int again = 0; again < n; again++)
      diagonal(n);
    rowwise(n, a), unknown(n * n, count, a, index), tiles(n, a, b), fewStreams(n * n / 5, a);
    manyFields(n * n), seldom(n * n, index);
  }
  return particles[count].x + square[count][count] + u[count][count] + c[count] + total < 0;
}
