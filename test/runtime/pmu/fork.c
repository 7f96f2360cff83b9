// A forked child counts for itself, and leaves its parent's counters running.
// REQUIRES: pmu
// RUN: %cc -O2 -c %s -o %t.o && %link %t.o -lpragmeter -o %t
// DEFINE: %{check} = %check 'retires(row("before"), 1e5)' 'retires(row("child"), 2e5)' \
// DEFINE:   'retires(row("after"), 3e5)' --
// RUN: %{check} %guest %t
// RUN: %if pmu-guest %{ %{check} %guest --cpu=cortex-a72 %t %}
#include "spin.h"

#include <sys/wait.h>
#include <unistd.h>

int main(void) {
#pragma meter region("before")
  spin(100000);
  if (fork() == 0) {
#pragma meter region("child")
    spin(200000);
    return 0;
  }
  wait(NULL);
#pragma meter region("after")
  spin(300000);
}
