// Hot short regions keep exact counts, and their times are marked as estimates.
// DEFINE: %{hot} = row("main/main: loop at sampling.c:36/hot")
// RUN: %{auto} clang -O2 %s -o %t
// RUN: for settings in A=b PRAGMETER_CLOCK=system PRAGMETER_EVENTS=os; do env $settings %check \
// RUN:   '%{hot}.calls == 200000 and 100000 < %{hot}.estimate.untimed_calls < 199900 and %{hot}.estimate.error_seconds > 0' \
// RUN:   '0 < %{hot}.seconds <= row("main").seconds and %{hot}.max_seconds is None' \
// RUN:   'all(n is None for n in %{hot}.counters.values()) and "estimate" not in row("main")' \
// RUN:   '[r.iterations for r in report.regions if r.name.startswith("hot: loop")] == [300000]' \
// RUN:   '(row("main/even").calls, row("main/even/odd").calls) == (5001, 5000)' -- %t || exit; done
// RUN: PRAGMETER_SAMPLING=off %check 'not any("estimate" in r for r in report.regions)' -- %t

// RUN: rm -rf %t.d && env PRAGMETER_OUTPUT=%t.d %t 2>&1 | FileCheck %s
// CHECK: hot{{( \*)?}} 200,000 ~{{.*}}%
// CHECK: ~ Estimated from a random sample
// RUN: pragmeter report --suggest-filter %t.d > %t.filter
// RUN: %{auto} --filter=%t.filter gcc -O2 %s -o %t
// RUN: %check 'not any("hot" in r.name for r in report.regions) and row("main")' -- %t
volatile int sink;
#define KEEP __attribute__((noinline))

KEEP void hot(int n) {
  for (int i = 0; i < n; i++)
    sink = i;
}

KEEP int odd(int n);
KEEP int even(int n) {
  return n ? odd(n - 1) + sink : 0;
}
int odd(int n) {
  return even(n - 1) + sink;
}

int main(void) {
  even(10000);
  for (int i = 0; i < 200000; i++)
    hot(i % 4);
}
