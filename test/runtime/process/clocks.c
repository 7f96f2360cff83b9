// The system clock, which stands in where the cycle counter is unsteady, gives the same report.
// RUN: %cc %s -o %t
// RUN: env PRAGMETER_CLOCK=system PRAGMETER_DEBUG=1 %t 2>&1 | FileCheck %s
// CHECK: timed by the system clock
// RUN: env PRAGMETER_CLOCK=system %check 'row("naps/nap").calls == 3' \
// RUN:   '0.002 <= row("naps/nap").min_seconds' 'row("naps").seconds <= report.seconds' -- %t
#include <unistd.h>

int main(void) {
#pragma meter region("naps")
  for (int i = 0; i < 3; i++)
#pragma meter region("nap")
    usleep(2000);
}
