// Work up to an exception, a longjmp or exit is counted, and tail calls stay tail calls.
// RUN: for flags in -O2 '-O2 -static' '-O2 -save-temps=obj' \
// RUN:   %if rewriter %{ '-O2 -flto' '-O2 -flto -flto-partition=max' '-O2 -fnon-call-exceptions' %} \
// RUN:   %else %{ -O0 '-O2 -flto -fuse-ld=lld' '-O2 -flto=thin -fuse-ld=lld' %}; do \
// RUN:   mkdir -p %t.d && %workxx $flags %s -o %t.d/program && \
// RUN:   %rows --show=work.flops %t.d/program | FileCheck %s || exit; done
// RUN: %if !rewriter %{ %workxx -O2 -flto -fuse-ld=lld %s -o %t && \
// RUN:   %check 'row("thrown").work.vector_share is None' 'any("link-time" in n for n in report.notes)' -- %t %}
// RUN: not %clangxx -fplugin-arg-pragmeter-work -save-temps=obj -c %s -o %t.d/apart.o 2>&1 | grep 'pragmeter-cc --work'
// RUN: %if offload && !rewriter %{ %workxx -O2 -fopenmp -fopenmp-targets=x86_64-pc-linux-gnu %s -o %t && %rows --show=work.flops %t | FileCheck %s %}
#include <csetjmp>
#include <cstdlib>

#ifdef __clang__
#define TAIL [[clang::musttail]]
#else
#define TAIL
#endif

double x[100];
volatile int limit = 37;
std::jmp_buf back;

template <class Leave> [[gnu::noinline]] void until(Leave leave) {
  for (int i = 0; i < 100; i++) {
    if (i == limit)
      leave();
    x[i] += 1;
  }
}

[[gnu::noinline]] double odd(long n, double sum);
[[gnu::noinline]] double even(long n, double sum) {
  if (n == 0)
    return sum;
  TAIL return odd(n - 1, sum + 1);
}
double odd(long n, double sum) { TAIL return even(n - 1, sum + 2); }

int main() {
  // CHECK: thrown work.flops=37
  try {
#pragma meter region("thrown")
    until([] { throw 1; });
  } catch (int) {
  }
  // CHECK: jumped work.flops=37
#pragma meter region("jumped")
  if (!setjmp(back))
    until([] { std::longjmp(back, 1); });
  // CHECK: deep work.flops=3700000
#pragma meter region("deep")
  x[0] = even(100000L * limit, 0);
  // CHECK: exited work.flops=37
#pragma meter region("exited")
  until([] { std::exit(x[0] == 0); });
}
