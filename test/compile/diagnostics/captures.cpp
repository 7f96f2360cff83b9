// A clause must not make a lambda or a task copy an object that the plain program leaves alone.
// RUN: %clangxx -fopenmp -fsyntax-only -Xclang -verify %s

struct Grid {
  Grid(const Grid &);
  int size() const;
};
void work(int);

void lambdas(Grid grid, int n) {
#pragma meter region flops(grid.size()) // expected-error {{would make the lambda or task copy 'grid'}}
  auto copies = [=] { work(1); };
#pragma meter region flops(grid.size())
  auto copiesAnyway = [=] { work(grid.size()); };
#pragma meter region flops(grid.size())
  auto asksToCopy = [grid] { work(1); };
#pragma meter region flops(grid.size())
  auto refers = [&] { work(1); };
#pragma meter region flops(n)
  auto copiesANumber = [=] { work(1); };
}

void tasks(Grid grid, int n) {
#pragma meter region bytes(grid.size()) // expected-error {{work out the amount in a number above it}}
#pragma omp task
  work(1);
#pragma omp task
  {
#pragma meter add bytes(grid.size()) // expected-error {{copy 'grid'}}
  }
#pragma meter region bytes(grid.size())
#pragma omp task
  work(grid.size());
#pragma meter region bytes(grid.size() * n)
#pragma omp task shared(grid)
  work(1);
}
