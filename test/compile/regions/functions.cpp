// Free functions, members, constructors, operators and lambda bodies, with clauses on parameters.
// RUN: %cxx -O0 -Wall -Wextra -Werror %s -o %t && %rows --show=kind,calls,work.flops %t | FileCheck %s
// RUN: %cxx -O2 -Wall -Wextra -Werror %s -o %t && %rows --show=kind,calls,work.flops %t | FileCheck %s
#include <algorithm>
#include <functional>
#include <vector>

namespace physics {
struct Grid {
#pragma meter region flops(n)
  explicit Grid(int n) : cells(n, 1), size{n} {}
#pragma meter region
  ~Grid() {}
#pragma meter region flops(size)
  auto sum() const noexcept -> int {
    int total = 0;
#pragma meter region("cells") flops(std::vector<int>(cells).size())
    for (int cell : cells)
      total += cell;
    return total;
  }
#pragma meter region flops(i)
  int operator()(int i) const { return cells[i]; }
  void scale(int factor);

  std::vector<int> cells;
  int size;
};

#pragma meter region flops(factor * size)
void Grid::scale(int factor) {
  for (int &cell : cells)
    cell *= factor;
}
} // namespace physics

#pragma meter region flops(x)
extern "C" [[nodiscard]] int from_c(int x) try { return x; } catch (...) { return 0; }

#pragma meter region("global") flops(x)
static auto global = [](int x) { return x; };

int main() {
  int total = 0;
  {
    physics::Grid grid(4);
    grid.scale(2);
    total += grid.sum();
    total += grid(3);
  }
  // CHECK: physics::Grid::Grid kind=function calls=1 work.flops=4
  // CHECK-NEXT: physics::Grid::scale kind=function calls=1 work.flops=8
  // CHECK-NEXT: physics::Grid::sum kind=function calls=1 work.flops=8
  // CHECK-NEXT: physics::Grid::sum/cells kind=loop calls=1 work.flops=4
  // CHECK-NEXT: physics::Grid::operator() kind=function calls=1 work.flops=3
  // CHECK-NEXT: physics::Grid::~Grid kind=function calls=1

  total += from_c(5);
  total += global(6);
  // CHECK-NEXT: from_c kind=function calls=1 work.flops=5
  // CHECK-NEXT: global kind=function calls=1 work.flops=6

  int weight = total;
#pragma meter region flops(weight + x)
  auto named = [=](int x) { return x + weight; };
  total = named(1) + named(2);
  // CHECK-NEXT: main: lambda at functions.cpp:[[@LINE-2]] kind=function calls=2 work.flops=45

#pragma meter region("vector") flops(3)
  std::vector<int> values{1, 2, 3};
  // CHECK-NEXT: vector kind=block calls=1 work.flops=3
  std::for_each(values.begin(), values.end(),
#pragma meter region("argument") flops(x)
                [&](int x) { total += x; });
  // CHECK-NEXT: argument kind=function calls=3 work.flops=6

  std::function<void()> later = [&]()
#pragma meter region("body")
  { total++; };
  later();
  // CHECK-NEXT: body kind=function calls=1

  struct Local {
#pragma meter region("local")
    static int one() { return 1; }
  };
  return total + Local::one() != 53;
  // CHECK-NEXT: local kind=function calls=1
}
