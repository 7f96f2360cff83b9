// A handler that enters the sampled function that it has interrupted spoils neither its calls nor
// its time.
// RUN: pragmeter-cc --auto=functions gcc -O2 %s -o %t && rm -rf %t.d
// RUN: env PRAGMETER_OUTPUT=%t.d %t > %t.count
// RUN: %check "sum(r.calls for r in report.regions if r.name == 'bump') == $(cat %t.count)" \
// RUN:   'row("main/bump").seconds <= row("main").seconds <= report.seconds' -- --report %t.d
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile long ticks, sink;
__attribute__((noinline)) void bump(void) { sink++; }
static void tick(int signal) { bump(), ticks++; }

int main(void) {
  long calls = 0;
  signal(SIGALRM, tick);
  ualarm(100, 100);
  for (; ticks < 3000; calls++)
    bump();
  signal(SIGALRM, SIG_IGN);
  printf("%ld\n", calls + ticks);
}
