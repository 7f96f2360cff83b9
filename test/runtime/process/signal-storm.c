// Regions in a signal handler may interrupt the runtime anywhere. The program's own stay exact.
// RUN: %cc -O2 %s -o %t
// RUN: %check 'row("outer").calls == row("outer/inner").calls == 300000' \
// RUN:   'any(r.name == "handler" for r in report.regions)' \
// RUN:   'all(r.seconds <= report.seconds for r in report.regions)' \
// RUN:   'not any("stop" in note for note in report.notes)' -- %t
#include <signal.h>
#include <sys/time.h>

#pragma meter region
static void handler(int signal) {}

int main(void) {
  signal(SIGALRM, handler);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, 0);
  for (int i = 0; i < 300000; i++) {
#pragma meter region("outer")
    {
#pragma meter region("inner")
      __asm__ volatile("");
    }
  }
  signal(SIGALRM, SIG_IGN);
}
