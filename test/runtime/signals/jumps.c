// A handler that jumps out of the runtime, wherever it was, spoils no figure.
// RUN: %cc -O2 %s -o %t
// DEFINE: %{check} = %check 'row("main/after").calls == 2000' \
// DEFINE:   'row("main/search").seconds < row("main").seconds <= report.seconds' \
// DEFINE:   'len(report.regions) == 4' 'not any("ignored" in note for note in report.notes)'
// RUN: %{check} -- %t
// RUN: env PRAGMETER_CLOCK=system %{check} -- %t
// RUN: env PRAGMETER_TRACE=1 %{check} -- %t
// RUN: env PRAGMETER_EVENTS=os::CONTEXT-SWITCHES %{check} \
// RUN:   'count(row("main/after"), "os::CONTEXT-SWITCHES") is not None' -- %t
#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

static sigjmp_buf back;
static void timeOut(int signal) { siglongjmp(back, 1); }

#pragma meter region
__attribute__((noinline)) static void leaf(void) { __asm__ volatile(""); }

#pragma meter region
__attribute__((noinline)) static void search(int depth) {
  leaf();
  if (depth > 0)
    search(depth - 1), search(depth - 1);
  __asm__ volatile("");
}

#pragma meter region
__attribute__((noinline)) static void after(void) { __asm__ volatile(""); }

#pragma meter region
int main(void) {
  signal(SIGALRM, timeOut);
  for (volatile int round = 0; round < 2000; round++) {
    if (!sigsetjmp(back, 1)) {
      ualarm(20 + round % 37, 0);
      search(60);
    }
    after();
  }
}
