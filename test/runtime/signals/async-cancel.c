// A thread may be cancelled at any instruction of the runtime.
// RUN: %cc -O2 -pthread %s -o %t
// DEFINE: %{check} = %check 'row("spin").seconds <= report.seconds' -- %t
// RUN: %{check}
// RUN: env PRAGMETER_TRACE=1 PRAGMETER_TRACE_EVENTS=1000 %{check}
// RUN: env PRAGMETER_CLOCK=system %{check}
// RUN: env PRAGMETER_EVENTS=os::CONTEXT-SWITCHES %{check}
#include <pthread.h>
#include <unistd.h>

#pragma meter region
__attribute__((noinline)) static void spin(int depth) {
  if (depth > 0)
    spin(depth - 1);
#pragma meter region("inner") flops(1)
  __asm__ volatile("");
}

static void *run(void *unused) {
  pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
  for (;;)
    spin(2);
}

int main(void) {
  spin(0);
  for (int i = 0; i < 1500; i++) {
    pthread_t thread;
    pthread_create(&thread, NULL, run, NULL);
    usleep(i % 3 ? i % 20 : i % 200);
    if (pthread_cancel(thread) || pthread_join(thread, NULL))
      return 1;
  }
}
