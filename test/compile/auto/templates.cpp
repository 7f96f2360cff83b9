// A template gets the same sites on every route, though only its instances show what it does.
// RUN: for cxx in clang++ g++; do \
// RUN:   %{auto} --list-skipped $cxx -O2 %s -o %t 2>&1 | FileCheck %s --check-prefix=SKIPPED --implicit-check-not="::step'" && \
// RUN:   %rows --show=calls %t | FileCheck %s --implicit-check-not=calls= || exit; done
// CHECK:      {{^}}main calls=1
// CHECK-NEXT: {{^}}main/Solver<Grid>::step calls=1
// CHECK-NEXT: {{^}}main/Solver<Grid>::step/Grid::sweep calls=8
// SKIPPED-DAG: skips 'clear<3>': it has no long loop
// SKIPPED-DAG: skips 'unused': it has no long loop
struct Grid {
  __attribute__((noinline)) void sweep() { ++sweeps; }
  int sweeps = 0;
};

template <class T> struct Solver {
  void step(T &grid) {
#pragma meter ignore
    for (int i = 0; i < 8; i++)
      grid.sweep();
  }
};

template <int n> void clear(int *cells) {
  for (int i = 0; i < n; i++)
    cells[i] = 0;
}

template <class T> T unused(T value) { return value; }

int main() {
  Grid grid;
  Solver<Grid>().step(grid);
  int cells[3];
  clear<3>(cells);
  return grid.sweeps - 8 + cells[2];
}
