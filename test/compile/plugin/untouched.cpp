// A file with no directive compiles to the same code as without Pragmeter.
// RUN: clang++ -O2 -S -emit-llvm %s -o %t.plain
// RUN: %clangxx -O2 -S -emit-llvm %s -o - | diff - %t.plain
#include <vector>

int sum(const std::vector<int> &values) {
  int total = 0;
  for (int value : values)
    total += value;
  return total;
}
