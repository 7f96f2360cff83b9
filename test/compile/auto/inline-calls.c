// Hot short regions seldom call the runtime.
// REQUIRES: tsc
// RUN: for cc in clang gcc 'clang -x c++' 'g++ -x c++'; do \
// RUN:   %{auto} $cc -O2 %s -o %t -Wl,--wrap=pragmeter_start_uncached,--wrap=pragmeter_stop,--wrap=pragmeter_stop_loop && \
// RUN:   %check 'row("main/hot").calls == 3000000 and row("main/fib").calls == 2692537' -- %t && \
// RUN:   not env PRAGMETER_SAMPLING=off %t 2> /dev/null || exit; done
#define KEEP __attribute__((noinline))
#define OWN __attribute__((no_instrument_function))
volatile int sink;
long calls;

#ifdef __cplusplus
extern "C" {
#endif
void *__real_pragmeter_start_uncached(void *, void *, long);
void __real_pragmeter_stop(void *);
void __real_pragmeter_stop_loop(void *, long);
OWN void *__wrap_pragmeter_start_uncached(void *site, void *frame, long slot) {
  calls++;
  return __real_pragmeter_start_uncached(site, frame, slot);
}
OWN void __wrap_pragmeter_stop(void *token) {
  calls++;
  __real_pragmeter_stop(token);
}
OWN void __wrap_pragmeter_stop_loop(void *token, long iterations) {
  calls++;
  __real_pragmeter_stop_loop(token, iterations);
}
#ifdef __cplusplus
}
#endif

KEEP void hot(int n) {
  for (int i = 0; i < n; i++)
    sink = i;
}

KEEP long fib(int n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

int main(void) {
#pragma meter ignore
  for (int i = 0; i < 3000000; i++)
    hot(i % 4);
  sink = fib(30);
  return calls > 1000000;
}
