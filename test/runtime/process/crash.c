// A crashed process leaves its last saved profile, open regions included, marked incomplete. No
// signal handler is installed for it.
// RUN: %cc %s -o %t
// RUN: rm -rf %t.d; env PRAGMETER_OUTPUT=%t.d PRAGMETER_FLUSH=0.02 not --crash %t
// RUN: %rows --report %t.d | FileCheck %s
// RUN: rm -rf %t.d; env PRAGMETER_OUTPUT=%t.d PRAGMETER_FLUSH=0 not --crash %t by-hand
// RUN: %rows --report %t.d | FileCheck %s
// CHECK: {{^}}main calls=1
// CHECK-NEXT: main/step calls=5
// CHECK: complete=false
#include <pragmeter/pragmeter.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static int hasHandler(void) {
  struct sigaction action;
  for (int signal = 1; signal < 32; signal++)
    if (!sigaction(signal, 0, &action) && action.sa_handler != SIG_DFL &&
        action.sa_handler != SIG_IGN)
      return 1;
  return 0;
}

#pragma meter region
int main(int argc, char **argv) {
  for (int i = 0; i < 5; i++)
#pragma meter region("step")
    usleep(10000);
  if (argc > 1)
    pragmeter_flush();
  else // The second row of the profile has 5 calls once a periodic save has caught up.
    for (int i = 0; i < 3000 && system("grep -qs '^.1,5,' \"$PRAGMETER_OUTPUT\"/*.json"); i++)
      usleep(10000);
  return hasHandler() ? 0 : raise(SIGKILL);
}
