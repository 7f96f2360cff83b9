// Counts are whole through each way that C++ has of reaching a function, and around a call that the
// compiler knows to be pure.
// RUN: for flags in -O0 -O2 '-O2 -fPIC'; do %workxx $flags -c -DCALLEES %s -o %t.o && %workxx $flags %s %t.o -o %t && \
// RUN:   %rows --show=work.flops,work.complete %t | FileCheck %s || exit; done
struct Left {
  virtual void left() {}
  double value = 0;
};
struct Right {
  virtual void right() {}
};
struct Both : Left, Right {
  Both();
  void right() override;
};
[[gnu::const]] double square(double);
extern double x[8];

#ifdef CALLEES
double x[8];
Both::Both() { value = x[0] + 1; }
void Both::right() { value += x[1]; }
double square(double value) { return value * value; }
#else
template <int> [[gnu::noinline]] void shared() { x[2] += 1; }
volatile int size = 8;

int main() {
  // CHECK: built work.flops=1 work.complete=True
#pragma meter begin("built")
  Both both;
#pragma meter end
  Right *volatile right = &both;
  // CHECK: thunk work.flops=1 work.complete=True
#pragma meter region("thunk")
  right->right();
  // CHECK: template work.flops=1 work.complete=True
#pragma meter region("template")
  shared<1>();
  const int n = size;
  // CHECK: pure work.flops=32 work.complete=True
#pragma meter region("pure")
  for (int i = 0; i < n; i++)
    x[i] = square(square(x[i] + 1) + 1);
}
#endif
