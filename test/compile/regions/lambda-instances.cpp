// A template's instance for a lambda is a row of its own, and is told by the lambda's line.
// RUN: %cxx -std=c++17 -O2 -Wall -Wextra -Werror %s -o %t && %rows %t | FileCheck %s
// RUN: %t 2>&1 | FileCheck %s --check-prefix=TABLE
#include <cstddef>
#include <type_traits>

namespace framework {
struct Serial {};
template <class Body, class Policy> struct For {
  Body body;
  void run(int count) {
#pragma meter region
    for (int i = 0; i < count; i++)
      body(i);
  }
};
template <class Body> void each(int count, Body body) { For<Body, Serial>{body}.run(count); }
template <class Body> struct Wrapped {
  Body body;
  void operator()(int i) { body(i); }
};
} // namespace framework
using framework::each;

long sum;

template <class T> void inTemplate() {
  each(7, [](T i) { sum += i; });
  each(8, [](int i) { sum -= i; });
}

int main() {
  // CHECK: For<(lambda at lambda-instances.cpp:[[@LINE+2]]{{.*}} calls=1 iterations=1{{$}}
  // TABLE: For<lambda at lambda-instances.cpp:[[@LINE+1]]>::run
  each(1, [](int i) { sum += i; });
  // CHECK-NEXT: For<(lambda at lambda-instances.cpp:[[@LINE+2]]{{.*}} calls=1 iterations=2{{$}}
  // TABLE: For<lambda at lambda-instances.cpp:[[@LINE+1]]>::run
  each(2, [](int i) { sum -= i; });
  // CHECK-NEXT: For<(lambda at lambda-instances.cpp:[[@LINE+1]]{{.*}} calls=1 iterations=3{{$}}
  each(3, [step = 2](const std::size_t &i) mutable {
    static_assert(std::is_same_v<decltype(i), const std::size_t &>);
    sum += i * step++;
  });
  // CHECK-NEXT: For<(lambda at lambda-instances.cpp:[[@LINE+1]]{{.*}} calls=1 iterations=4{{$}}
  each(4, [](unsigned long const i) { sum += i; });
  // CHECK-NEXT: Wrapped<{{.*}}(lambda at lambda-instances.cpp:[[@LINE+1]]{{.*}} calls=1 iterations=5{{$}}
  const auto inner = [](int i) { sum += i; };
  each(5, framework::Wrapped<decltype(inner)>{inner});
  // CHECK-NEXT: calls=1 iterations=6{{$}}
  each(6, [](auto i) { sum += i; });
  // CHECK-NEXT: For<(lambda at lambda-instances.cpp:28{{.*}} calls=1 iterations=7{{$}}
  // CHECK-NEXT: For<(lambda at lambda-instances.cpp:29{{.*}} calls=1 iterations=8{{$}}
  inTemplate<int>();
}
