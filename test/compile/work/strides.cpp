// An array is named as the source has it, through containers, accessors and references, with no -g.
// RUN: for flags in -O2 '-O1 -g'; do \
// RUN:   %workxx $flags %s -o %t && %findings stride %t | FileCheck %s --implicit-check-not="{{^line}}" || exit; done
#include <vector>
#define KERNEL __attribute__((noinline)) void

struct Matrix {
  int n;
  std::vector<double> values;
  double &operator()(int i, int j) { return values[i * n + j]; }
  double at(int i, int j) const { return values[i * n + j]; }

  KERNEL fill() {
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++)
        // CHECK: line [[@LINE+1]]: `values` is written at a stride of a row or more; swap the loops at lines [[@LINE-2]] and [[@LINE-1]]
        values[i * n + j] = i;
  }
};

KERNEL add(Matrix &sum, const Matrix &term) {
  for (int j = 0; j < sum.n; j++)
    for (int i = 0; i < sum.n; i++)
      // CHECK: line [[@LINE+2]]: `sum` is read and written at a stride of a row or more; swap
      // CHECK: line [[@LINE+1]]: `term` is read at a stride of a row or more; swap
      sum(i, j) += term.at(i, j);
}

template <typename T> KERNEL nested(std::vector<std::vector<T>> &grid, int n) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      // CHECK: line [[@LINE+1]]: `grid` is written at a stride of a row or more; swap
      grid[i][j] = j;
}

struct Body {
  double mass, rest[31];
};
struct System {
  std::vector<Body> bodies;
};

KERNEL range(System &system) {
  for (Body &body : system.bodies)
    // CHECK: line [[@LINE+1]]: {{`system.bodies`|an array}} is read and written at a stride of 256 bytes; {{.*}} a structure of arrays
    body.mass += 1;
}

KERNEL reference(System *system, int n) {
  for (int i = 0; i < n; i++) {
    Body &body = system->bodies[i];
    // CHECK: line [[@LINE+1]]: `system->bodies` is written at a stride of 256 bytes; {{.*}} a structure of arrays
    body.rest[3] = i;
  }
}

template <typename Step> void forEach(int n, Step step) {
  for (int i = 0; i < n; i++)
    step(i);
}

int main(int count, char **) {
  const int n = 199 + count;
  Matrix a{n, std::vector<double>(n * n)}, b = a;
  std::vector<std::vector<float>> grid(n, std::vector<float>(n));
  System system{std::vector<Body>(n * n)};
  std::vector<double> local(n * n);
#pragma meter region("all")
  {
    a.fill(), add(a, b), nested(grid, n), range(system), reference(&system, n * n);
    for (int j = 0; j < n; j++)
      // CHECK: line [[@LINE+1]]: `local` is written at a stride of a row or more; swap the loops at lines [[@LINE-1]] and
      forEach(n, [&](int i) { local[i * n + j] = i; });
  }
  return local[count] + a(1, 1) < 0;
}
