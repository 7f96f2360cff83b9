// A measured constexpr function still works in constant expressions, and is measured at run time.
// RUN: %cxx -std=c++17 -O0 %s -o %t && %rows %t | FileCheck %s
// RUN: %cxx -std=c++20 -O2 %s -o %t && %rows %t | FileCheck %s

#pragma meter region flops(n)
constexpr int triangle(int n) {
#pragma meter region("declare")
  int sum = 0;
#pragma meter region("sum")
  for (int i = 1; i <= n; i++)
    sum += i;
#pragma meter add flops(sum)
  return sum;
}

#pragma meter region("template")
template <class T> constexpr T twice(T x) { return 2 * triangle(x); }

static_assert(triangle(4) == 10 && twice(4) == 20, "");
int table[triangle(3)];

int main(int argc, char **) {
  constexpr int folded = twice(2);
  return triangle(argc + 4) + folded != 21;
}
// CHECK: {{^}}triangle calls=1
// CHECK-NEXT: triangle/declare calls=1
// CHECK-NEXT: triangle/sum calls=1 iterations=5
// CHECK-NEXT: ranks=1
