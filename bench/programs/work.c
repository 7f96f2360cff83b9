/* Kernels for the cost of --work. The file is built twice into one program, plain and counted, and
 * KERNEL gives each copy its names. Without KERNEL, it is the driver, which prints for each kernel
 * its name and the nanoseconds of the two copies. */
#include "timing.h"

#include <stdlib.h>

#define EACH_KERNEL(X)                                                                             \
  X(triad) X(dot) X(stencil) X(product) X(solve) X(sparse) X(clamp) X(calls) X(sorting) X(parsing)

enum { N = 96, Length = N * N };
struct Tree {
  struct Tree *left, *right;
  double value;
};
extern double a[Length], b[Length], c[Length];
extern int columns[Length], keys[Length], side;
extern struct Tree tree[Length];

#ifdef KERNEL
static void forgetMemory(void) { __asm__ volatile("" : : : "memory"); }

void KERNEL(triad)(long repeats) {
  for (const int n = side * side; repeats--; forgetMemory())
    for (int i = 0; i < n; i++)
      a[i] = b[i] + 3 * c[i];
}

void KERNEL(dot)(long repeats) {
  for (const int n = side * side; repeats--;)
    for (int i = 1; i < n; i++)
      a[0] += b[i] * c[i];
}

void KERNEL(stencil)(long repeats) {
  for (const long n = side; repeats--; forgetMemory())
    for (long i = 1; i < n - 1; i++)
      for (long at = i * n + 1; at < (i + 1) * n - 1; at++)
        a[at] = 0.25 * (b[at - n] + b[at + n] + b[at - 1] + b[at + 1]);
}

void KERNEL(product)(long repeats) {
  for (const long n = side; repeats--;)
    for (long k = 0; k < n; k++)
      for (long j = 0; j < n; j++)
        a[repeats % n * n + j] += b[k] * c[k * n + j];
}

void KERNEL(solve)(long repeats) {
  for (const long n = side; repeats--;)
    for (long i = 0; i < n; i++) {
      double rest = b[i];
      for (long j = 0; j < i; j++)
        rest -= c[i * n + j] * a[j];
      a[i] = rest / (n + c[i * n + i]);
    }
}

void KERNEL(sparse)(long repeats) {
  for (const int n = side, row = side / 4; repeats--; forgetMemory())
    for (int i = 0; i < n; i++) {
      double sum = 0;
      for (int at = i * row; at < (i + 1) * row; at++)
        sum += b[at] * c[columns[at]];
      a[i] = sum;
    }
}

void KERNEL(clamp)(long repeats) {
  for (const int n = side * side; repeats--; forgetMemory())
    for (int i = 0; i < n; i++)
      if (b[i] > 0.5)
        a[i] = b[i] * c[i];
}

__attribute__((noinline)) double KERNEL(sum)(const struct Tree *node) {
  return node ? KERNEL(sum)(node->left) + node->value + KERNEL(sum)(node->right) : 0;
}

void KERNEL(calls)(long repeats) {
  for (; repeats--; forgetMemory())
    a[0] = KERNEL(sum)(tree);
}

static int compare(const void *one, const void *other) {
  return *(const int *)one - *(const int *)other;
}

void KERNEL(sorting)(long repeats) {
  while (repeats--) {
    for (int i = 0; i < 256; i++)
      keys[i] = columns[i];
    qsort(keys, 256, sizeof *keys, compare);
  }
}

void KERNEL(parsing)(long repeats) {
  for (const int n = side * side; repeats--;)
    for (int i = 0, depth = 0; i < n; i++)
      switch (columns[i % 64] % 5) {
      case 0:
        keys[depth++ & 63] = i;
        break;
      case 1:
        depth -= keys[depth & 63] & 1;
        break;
      case 2:
        a[depth & 63] += b[i];
        break;
      default:
        if (c[i] > 0.9)
          keys[64]++;
      }
}

#else
double a[Length], b[Length], c[Length];
int columns[Length], keys[Length], side = N;
struct Tree tree[Length];

#define DECLARE(name) Batch plain_##name, counted_##name;
#define COMPARE(name) timeBoth(#name, counted_##name, plain_##name, 400, 40);
EACH_KERNEL(DECLARE)

int main(void) {
  for (int i = 0; i < Length; i++) {
    columns[i] = (int)(i * 7919L % Length);
    b[i] = c[i] = (double)columns[i] / Length;
    if (2 * i + 2 < Length / 8)
      tree[i] = (struct Tree){&tree[2 * i + 1], &tree[2 * i + 2], 1};
  }
  EACH_KERNEL(COMPARE)
}
#endif
