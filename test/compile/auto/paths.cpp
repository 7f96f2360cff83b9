// With more call paths than are kept, each function's calls still add up, and the table stays short.
// RUN: %{auto} clang++ -std=c++20 -O1 %s -o %t && rm -rf %t.d && env PRAGMETER_OUTPUT=%t.d %t 2> %t.txt
// RUN: FileCheck %s < %t.txt && test $(wc -l < %t.txt) -lt 500
// RUN: pragmeter report --all %t.d | wc -l | grep -E '^[0-9]{6}$'
// RUN: pragmeter report --format=json %t.d | grep '"name":"level<0, ' | grep -o '"calls":[0-9]*' | cut -d: -f2 \
// RUN:   | python3 -c 'import sys; assert sum(map(int, sys.stdin)) == 2 ** 18'
// CHECK: Automatic regions under 1% of the run are left out
// CHECK: limit of
volatile int sink;

template <int N, int Side> [[gnu::noinline]] void level() {
  if constexpr (N > 0)
    level<N - 1, 0>(), level<N - 1, 1>();
  sink = Side;
}

int main() { level<18, 0>(); }
