// Members, templates, lambdas and constexpr functions, with exceptions passing through.
// RUN: for cxx in 'clang++ -fverify-intermediate-code' g++; do \
// RUN:   %{auto} $cxx -std=c++20 -O2 -Wall -Wno-comment -Wextra -pedantic -Werror %s -o %t 2>&1 | count 0 && \
// RUN:   %rows --show=calls %t | FileCheck %s --implicit-check-not=std:: || exit; done
#include <algorithm>
#include <vector>

constexpr int sumTo(int n) {
  int sum = 0;
  while (n > 0)
    sum += n--;
  return sum;
}
static_assert(sumTo(4) == 10);

namespace grid {
template <class T> struct Field {
  explicit Field(int n) : values(n) {
    for (T &value : values)
      value = 1;
  }
  T &operator[](int i) { return values[i]; }
  void check(int limit) const {
    for (const T &value : values)
      if (value > limit)
        throw limit;
  }
  std::vector<T> values;
};
} // namespace grid

int main(int argc, char **) {
  // CHECK: main/grid::Field<int>::Field calls=1
  // CHECK: main/grid::Field<double>::Field calls=1
  grid::Field<int> whole(50);
  grid::Field<double> real(50);
  // CHECK: main/grid::Field<int>::check calls=1
  try {
    whole.check(0);
  } catch (int) {
  }
  // CHECK: main/main: lambda at classes.cpp:[[#@LINE+2]] calls=50
  // CHECK: main/main: lambda at classes.cpp:[[#@LINE+5]] calls=1
  std::for_each(real.values.begin(), real.values.end(), [&](double &value) {
    for (int i = 0; i < argc; i++)
      value += whole[i];
  });
  [&] {
    while (real[0] > 0)
      real[0]--;
  }();
  // CHECK: main/sumTo calls=1
  return sumTo(argc) - 1;
}
