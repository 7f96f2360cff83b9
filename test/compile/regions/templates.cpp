// Unnamed regions in template instances and overloads get rows and names of their own; a named one
// is one row. No instance sees another's inserted code.
// RUN: %cxx -std=c++20 -O0 %s -o %t && %rows --show=calls,iterations,work.bytes %t | FileCheck %s
// RUN: %cxx -std=c++20 -O2 %s -o %t && %rows --show=calls,iterations,work.bytes %t | FileCheck %s

int remaining;

#pragma meter region bytes(n * sizeof(T))
template <class T, int Width = (1 > 0)>
  requires(sizeof(T) > 1)
T axpy(T a, int n) {
  return a * n;
}

template <class T> void drain() {
  // Nothing here depends on T, so Clang shares these statements between the instances.
  if (true) {
#pragma meter region("shared")
    while (remaining)
      remaining--;
  }
}

template <int N> struct Ring {
  int turn() {
    if constexpr (N > 1) {
#pragma meter region("large") skip(N - 2)
      for (int i = 0; i < N; i++)
        remaining++;
    } else {
#pragma meter begin("small")
      remaining++;
#pragma meter end
    }
    return N;
  }
  int (*hook)() = [] {
#pragma meter region("member lambda")
    return N;
  };
};

#pragma meter region
int norm(int x) { return x; }
#pragma meter region
int norm(double x) { return int(x); }

int main() {
  axpy(1.0f, 2);
  axpy(1.0, 2);
  axpy(1.0, 3);
  // CHECK: axpy{{.*}}float{{.*}} calls=1 iterations=null work.bytes=8
  // CHECK-NEXT: axpy{{.*}}double{{.*}} calls=2 iterations=null work.bytes=40

  remaining = 2, drain<int>();
  remaining = 3, drain<char>();
  // CHECK-NEXT: {{^}}shared calls=2 iterations=5

  Ring<1>().turn();
  Ring<2>().turn();
  // CHECK-NEXT: {{^}}small calls=1
  // CHECK-NEXT: {{^}}large calls=1 iterations=2
  Ring<4>().hook();
  // CHECK-NEXT: {{^}}member lambda calls=1

  auto generic = [](auto x) {
#pragma meter region("generic") bytes(sizeof(x))
    return x;
  };
  generic('a');
  generic(1.0);
  // CHECK-NEXT: {{^}}generic calls=2 iterations=null work.bytes=9

  norm(1);
  norm(1.0);
  // CHECK-NEXT: {{^}}norm(int) calls=1
  // CHECK-NEXT: {{^}}norm(double) calls=1
}
